package dev.systally.tests.servers;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.concurrent.CompletionStage;

/** Quarkus REST: routes on workers and on the event loop, in a class with a path and behind a locator. */
@QuarkusMain
public final class QuarkusRest implements QuarkusApplication {
    @Override
    public int run(String... args) {
        Work.ready(Integer.getInteger("quarkus.http.port"), Integer.getInteger("quarkus.https.port"));
        Quarkus.waitForExit();
        return 0;
    }

    @Path("/orders")
    public static class Orders {
        @GET
        @Path("{name: [a-z]+}")
        public String order(@PathParam("name") String name) {
            return Work.order(name);
        }
    }

    public static class Notes {
        @GET
        @Path("{name}")
        @NonBlocking
        public String note(@PathParam("name") String name) {
            return Work.note(name);
        }
    }

    @Path("/")
    public static class Routes {
        @Path("notes")
        public Notes notes() {
            return new Notes();
        }

        @POST
        @Path("uploads/{name}")
        public String upload(byte[] body) {
            return Work.upload(body);
        }

        @GET
        @Path("streams/{name}")
        public StreamingOutput stream() {
            return Work::stream;
        }

        @GET
        @Path("downloads/{name}")
        @NonBlocking
        public byte[] download() {
            return Work.download();
        }

        @GET
        @Path("failures/{name}")
        public String fail() {
            return Work.fail();
        }

        @GET
        @Path("later/{name}")
        public CompletionStage<String> later(@PathParam("name") String name) {
            return Work.later(name);
        }
    }
}

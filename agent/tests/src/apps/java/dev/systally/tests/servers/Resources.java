package dev.systally.tests.servers;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.Set;

/** The routes in JAX-RS, spelt in each way that a template can be: by class, method, locator and expression. */
public final class Resources extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Orders.class, Others.class);
    }

    @Path("orders")
    public static final class Orders {
        @GET
        @Path("{name: [a-z]{1,20}}")
        public String order(@PathParam("name") String name) {
            return Work.order(name);
        }
    }

    public static final class Notes {
        @GET
        @Path("{name}")
        public String note(@PathParam("name") String name) {
            return Work.note(name);
        }
    }

    @Path("/")
    public static final class Others {
        @Path("notes")
        public Notes notes() {
            return new Notes();
        }

        @POST
        @Path("/uploads/{name}")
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
        public void later(@PathParam("name") String name, @Suspended AsyncResponse response) {
            Work.later(name).thenAccept(response::resume);
        }
    }
}

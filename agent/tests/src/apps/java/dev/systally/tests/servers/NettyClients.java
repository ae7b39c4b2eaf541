package dev.systally.tests.servers;

import io.grpc.CallOptions;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.asynchttpclient.AsyncHttpClient;
import org.asynchttpclient.Dsl;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Clients on Netty that have no probe of their own, and gRPC on its shaded copy. */
public final class NettyClients implements Asking.Clients {
    @Override
    public void addTo(Asking asking) throws Exception {
        Config config = new Config();
        config.useSingleServer()
                .setAddress("redis://" + Asking.HOST + ":" + Asking.REDIS)
                .setPingConnectionInterval(0)
                .setConnectionMinimumIdleSize(1)
                .setConnectionPoolSize(1);
        RedissonClient redisson = Redisson.create(config);
        asking.staged(
                "redisson", Asking.REDIS, () -> redisson.getBucket("absent").getAsync());
        asking.route("/redisson/mended", () -> redisson.getBuckets().get("a", "b", "c", "d", "e", "f", "g", "h"));

        AsyncHttpClient http = Dsl.asyncHttpClient();
        String backend = "http://" + Asking.HOST + ":" + asking.backend + "/";
        // An exchange that opens a connection has no line of the application's, so the pool is filled first.
        CompletableFuture.allOf(Stream.generate(() -> http.preparePost(backend)
                                .setBody("tea")
                                .execute()
                                .toCompletableFuture())
                        .limit(64)
                        .toArray(CompletableFuture<?>[]::new))
                .get();
        asking.staged(
                "ahc",
                asking.backend,
                () -> http.preparePost(backend).setBody("tea").execute().toCompletableFuture());

        addGrpc(asking);
    }

    private static void addGrpc(Asking asking) throws Exception {
        MethodDescriptor<String, String> echo = GrpcShop.method("Echo", MethodDescriptor.MethodType.UNARY);
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress(Asking.HOST, 0))
                .addService(ServerServiceDefinition.builder(echo.getServiceName())
                        .addMethod(echo, ServerCalls.asyncUnaryCall((text, answer) -> {
                            answer.onNext(text);
                            answer.onCompleted();
                        }))
                        .build())
                .build()
                .start();
        ManagedChannel channel = Grpc.newChannelBuilderForAddress(
                        Asking.HOST, server.getPort(), InsecureChannelCredentials.create())
                .proxyDetector(address -> null)
                .build();
        asking.add(
                "grpc",
                server.getPort(),
                () -> ClientCalls.blockingUnaryCall(channel, echo, CallOptions.DEFAULT, "tea"),
                () -> {
                    CompletableFuture<Void> done = new CompletableFuture<>();
                    call(channel, echo, Asking.CHAIN, done);
                    done.get();
                });
    }

    private static void call(
            ManagedChannel channel, MethodDescriptor<String, String> method, int left, CompletableFuture<Void> done) {
        if (left == 0) {
            done.complete(null);
            return;
        }
        ClientCalls.asyncUnaryCall(channel.newCall(method, CallOptions.DEFAULT), "tea", new StreamObserver<>() {
            @Override
            public void onNext(String answer) {}

            @Override
            public void onError(Throwable failure) {
                done.completeExceptionally(failure);
            }

            @Override
            public void onCompleted() {
                call(channel, method, left - 1, done);
            }
        });
    }
}

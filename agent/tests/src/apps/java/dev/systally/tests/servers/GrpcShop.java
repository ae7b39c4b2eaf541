package dev.systally.tests.servers;

import static io.grpc.stub.ServerCalls.asyncBidiStreamingCall;
import static io.grpc.stub.ServerCalls.asyncServerStreamingCall;
import static io.grpc.stub.ServerCalls.asyncUnaryCall;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.grpc.HandlerRegistry;
import io.grpc.InsecureServerCredentials;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The service {@code shop.Shop}, whose messages are plain text. The TLS port runs it on the event loop. */
public final class GrpcShop {
    private GrpcShop() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        ServerCredentials tls = TlsServerCredentials.newBuilder()
                .keyManager(Work.keys().getKeyManagers())
                .build();
        Work.ready(
                server(InsecureServerCredentials.create()).build().start().getPort(),
                server(tls).directExecutor().build().start().getPort());
        Thread.currentThread().join();
    }

    static MethodDescriptor<String, String> method(String name, MethodType type) {
        return MethodDescriptor.newBuilder(new Text(), new Text())
                .setFullMethodName("shop.Shop/" + name)
                .setType(type)
                .build();
    }

    private static NettyServerBuilder server(ServerCredentials credentials) {
        return NettyServerBuilder.forAddress(new InetSocketAddress(Work.HOST, 0), credentials)
                .fallbackHandlerRegistry(new Proxy())
                .addService(ServerServiceDefinition.builder("shop.Shop")
                        .addMethod(method("Order", MethodType.UNARY), unary(Work::order))
                        .addMethod(method("Note", MethodType.UNARY), unary(Work::note))
                        .addMethod(
                                method("Upload", MethodType.UNARY),
                                unary(body -> Work.upload(body.getBytes(ISO_8859_1))))
                        .addMethod(method("Fail", MethodType.UNARY), unary(name -> Work.fail()))
                        .addMethod(method("Deny", MethodType.UNARY), (call, headers) -> {
                            throw new SecurityException(Work.note("denied"));
                        })
                        .addMethod(method("Later", MethodType.UNARY), asyncUnaryCall(GrpcShop::later))
                        .addMethod(
                                method("Stream", MethodType.SERVER_STREAMING),
                                asyncServerStreamingCall(GrpcShop::stream))
                        .addMethod(method("Chat", MethodType.BIDI_STREAMING), asyncBidiStreamingCall(Chat::new))
                        .build());
    }

    private static ServerCallHandler<String, String> unary(UnaryOperator<String> work) {
        return asyncUnaryCall((message, replies) -> reply(replies, work.apply(message)));
    }

    private static void later(String name, StreamObserver<String> replies) {
        Work.later(name).thenAccept(text -> reply(replies, text));
    }

    private static void stream(String name, StreamObserver<String> replies) {
        reply(replies, Work.parts());
    }

    private static void reply(StreamObserver<String> replies, String... messages) {
        for (String message : messages) {
            replies.onNext(message);
        }
        replies.onCompleted();
    }

    /** Takes any method whose name begins with Via. */
    private static final class Proxy extends HandlerRegistry {
        @Override
        public ServerMethodDefinition<?, ?> lookupMethod(String fullName, String authority) {
            String name = MethodDescriptor.extractBareMethodName(fullName);
            return name.startsWith("Via")
                    ? ServerMethodDefinition.create(method(name, MethodType.UNARY), unary(Work::note))
                    : null;
        }
    }

    private static final class Chat implements StreamObserver<String> {
        private final StreamObserver<String> replies;

        Chat(StreamObserver<String> replies) {
            this.replies = replies;
        }

        @Override
        public void onNext(String message) {
            replies.onNext(Work.chat(message));
        }

        @Override
        public void onError(Throwable cancelled) {
            Work.chat("goodbye");
        }

        @Override
        public void onCompleted() {
            replies.onCompleted();
        }
    }

    private static final class Text implements MethodDescriptor.Marshaller<String> {
        @Override
        public InputStream stream(String text) {
            return new ByteArrayInputStream(text.getBytes(ISO_8859_1));
        }

        @Override
        public String parse(InputStream in) {
            try {
                return new String(in.readAllBytes(), ISO_8859_1);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

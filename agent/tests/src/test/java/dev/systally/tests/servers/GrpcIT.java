package dev.systally.tests.servers;

import org.junit.jupiter.api.Nested;

/** gRPC on its shaded Netty with epoll, and an older one on plain Netty with NIO. */
class GrpcIT {
    @Nested
    class Shaded extends GrpcContract {
        Shaded() {
            super("grpc");
        }
    }

    @Nested
    class Old extends GrpcContract {
        Old() {
            super("grpc-old");
        }
    }
}

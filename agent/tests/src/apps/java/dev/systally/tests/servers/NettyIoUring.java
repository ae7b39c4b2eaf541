package dev.systally.tests.servers;

import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;

/** Netty on io_uring where the machine allows it, as an application would choose, and else on NIO. */
public final class NettyIoUring {
    private NettyIoUring() {}

    public static void main(String[] args) throws Exception {
        System.out.println("io_uring " + IoUring.isAvailable());
        if (IoUring.isAvailable()) {
            NettyServer.serve(
                    new MultiThreadIoEventLoopGroup(1, IoUringIoHandler.newFactory()),
                    IoUringServerSocketChannel.class);
        } else {
            NettyServer.main(args);
        }
    }
}

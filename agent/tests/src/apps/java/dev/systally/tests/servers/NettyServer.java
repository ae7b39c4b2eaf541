package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.netty.handler.ssl.SslHandler;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLEngine;

/** Netty with no framework, on NIO, or on epoll when {@code netty.epoll} is true. */
public final class NettyServer {
    private NettyServer() {}

    public static void main(String[] args) throws Exception {
        if (Boolean.getBoolean("netty.epoll")) {
            serve(new EpollEventLoopGroup(2), EpollServerSocketChannel.class);
        } else {
            serve(new NioEventLoopGroup(2), NioServerSocketChannel.class);
        }
    }

    static void serve(EventLoopGroup loops, Class<? extends ServerChannel> listener) throws InterruptedException {
        Work.ready(listen(loops, listener, false), listen(loops, listener, true));
    }

    private static int listen(EventLoopGroup loops, Class<? extends ServerChannel> listener, boolean tls)
            throws InterruptedException {
        ServerBootstrap server = new ServerBootstrap().group(loops).channel(listener);
        server.childHandler(new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) throws Exception {
                if (tls) {
                    SSLEngine engine = Work.tls().createSSLEngine();
                    engine.setUseClientMode(false);
                    channel.pipeline().addLast(new SslHandler(engine));
                }
                channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(16 << 20));
                channel.pipeline().addLast(new WebSocketServerProtocolHandler("/chat"), new Chat(), new Routes());
            }
        });
        return ((InetSocketAddress) server.bind(Work.HOST, 0).sync().channel().localAddress()).getPort();
    }

    private static final class Chat extends SimpleChannelInboundHandler<TextWebSocketFrame> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, TextWebSocketFrame frame) {
            context.writeAndFlush(new TextWebSocketFrame(Work.chat(frame.text())));
        }
    }

    private static final class Routes extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            String[] path = (new QueryStringDecoder(request.uri()).path() + "//").split("/", -1);
            String name = path[2];
            switch (path[1]) {
                case "orders" -> send(context, Work.order(name));
                case "notes" -> send(context, Work.note(name));
                case "uploads" -> send(context, Work.upload(ByteBufUtil.getBytes(request.content())));
                case "streams" -> stream(context);
                case "downloads" -> send(context, HttpResponseStatus.OK, Work.download());
                case "failures" -> Work.fail();
                case "later" -> later(context, name);
                default -> send(context, HttpResponseStatus.NOT_FOUND, new byte[0]);
            }
        }

        private static void later(ChannelHandlerContext context, String name) {
            if (name.length() % 2 == 0) {
                context.executor().execute(() -> send(context, Work.now(name)));
            } else {
                Work.later(name).thenAccept(text -> send(context, text));
            }
        }

        private static void stream(ChannelHandlerContext context) {
            HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
            HttpUtil.setTransferEncodingChunked(head, true);
            context.write(head);
            for (String part : Work.parts()) {
                context.writeAndFlush(new DefaultHttpContent(Unpooled.copiedBuffer(part, US_ASCII)));
            }
            context.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
        }

        private static void send(ChannelHandlerContext context, String text) {
            send(context, HttpResponseStatus.OK, text.getBytes(US_ASCII));
        }

        private static void send(ChannelHandlerContext context, HttpResponseStatus status, byte[] body) {
            HttpResponse response =
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
            HttpUtil.setContentLength(response, body.length);
            context.writeAndFlush(response);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (cause instanceof IllegalStateException) {
                send(context, HttpResponseStatus.INTERNAL_SERVER_ERROR, new byte[0]);
            } else {
                context.close();
            }
        }
    }
}

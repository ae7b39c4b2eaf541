package dev.systally.probe;

import dev.systally.config.Options;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Every probe, one line each. */
final class Registry {
    private Registry() {}

    static List<Listing> listings(Options options) {
        List<Listing> all = new ArrayList<>();
        all.add(jdk());

        // Servers
        all.add(new Listing("jdk-server", "server.JdkServerProbe", "sun/net/httpserver/"));
        all.add(new Listing(
                "tomcat",
                "server.TomcatProbe",
                "org/apache/catalina/connector/",
                "org/apache/catalina/core/AsyncContextImpl",
                "org/apache/coyote/",
                "org/apache/tomcat/util/net/NioEndpoint"));
        all.add(new Listing("jetty", "server.JettyProbe", "org/eclipse/jetty/server/"));
        all.add(new Listing(
                "undertow", "server.UndertowProbe", "io/undertow/server/", "io/undertow/servlet/spec/ServletContext"));
        all.add(new Listing(
                "helidon", "server.HelidonProbe", "io/helidon/webserver/http/", "io/helidon/webserver/websocket/"));
        all.add(new Listing(
                "grizzly",
                "server.GrizzlyProbe",
                "org/glassfish/grizzly/http/server/Http",
                "org/glassfish/grizzly/nio/AbstractNIOAsyncQueueWriter;"));
        all.add(new Listing("ktor-cio", "server.KtorCioProbe", "io/ktor/server/cio/CIOApplicationCall;"));

        // Routes
        all.add(new Listing(
                "servlet",
                "route.ServletProbe",
                "org/apache/catalina/core/StandardWrapperValve",
                "org/eclipse/jetty/servlet/ServletHandler",
                "org/eclipse/jetty/ee8/servlet/ServletHandler",
                "org/eclipse/jetty/ee9/servlet/ServletHandler",
                "org/eclipse/jetty/ee10/servlet/ServletHandler",
                "org/eclipse/jetty/ee11/servlet/ServletHandler",
                "io/undertow/servlet/handlers/ServletInitialHandler"));
        all.add(new Listing("jersey", "route.JerseyProbe", "org/glassfish/jersey/server/internal/routing/"));
        all.add(new Listing("resteasy", "route.ResteasyProbe", "org/jboss/resteasy/core/Resource"));
        all.add(new Listing("spring-mvc", "route.SpringMvcProbe", "org/springframework/web/servlet/Dispatcher"));
        all.add(new Listing("javalin", "route.JavalinProbe", "io/javalin/http/servlet/JavalinServletContext;"));
        all.add(new Listing("ktor", "route.KtorProbe", "io/ktor/server/routing/Routing"));
        all.add(new Listing("micronaut", "route.MicronautProbe", "io/micronaut/http/server/RouteExecutor;"));

        // Netty and what runs on it
        all.add(new Listing(
                "netty",
                "netty.HttpProbe",
                "io/netty/channel/ChannelOutboundBuffer;",
                "io/netty/handler/codec/ByteToMessageDecoder;",
                "io/netty/handler/codec/http/HttpObject"));
        all.add(new Listing(
                "netty-http2",
                "netty.Http2Probe",
                "io/netty/handler/codec/http2/Http2ConnectionHandler;",
                "io/netty/handler/codec/http2/DefaultHttp2Connection"));
        all.add(new Listing("netty-epoll", "netty.EpollProbe", "io/netty/channel/unix/", "io/netty/channel/epoll/"));
        all.add(new Listing("netty-io-uring", "netty.uring.IoUringProbe", "io/netty/channel/uring/"));
        all.add(new Listing(
                "netty-tasks",
                "async.EventLoopProbe",
                "io/netty/util/concurrent/SingleThreadEventExecutor;",
                "io/netty/util/concurrent/AbstractEventExecutor;",
                "io/netty/util/concurrent/AbstractScheduledEventExecutor;"));
        all.add(new Listing(
                "grpc", "server.GrpcProbe", "io/grpc/internal/ServerImpl$", "io/grpc/internal/ServerCallImpl$"));
        all.add(new Listing("reactor-netty", "netty.ReactorNettyProbe", "reactor/netty/http/server/HttpServer"));
        all.add(new Listing(
                "webflux",
                "route.WebFluxProbe",
                "org/springframework/web/reactive/DispatcherHandler;",
                "org/springframework/http/server/reactive/ContextPathCompositeHandler;"));
        all.add(new Listing(
                "micronaut-netty",
                "netty.MicronautServerProbe",
                "io/micronaut/http/server/netty/RoutingInBoundHandler;"));
        all.add(new Listing("vertx", "netty.VertxProbe", "io/vertx/core/http/impl/"));
        all.add(new Listing("vertx-tasks", "async.VertxQueueProbe", "io/vertx/core/impl/TaskQueue;"));
        all.add(new Listing("vertx-web", "route.VertxWebProbe", "io/vertx/ext/web/impl/Route"));
        all.add(new Listing("quarkus-rest", "route.QuarkusProbe", "org/jboss/resteasy/reactive/server/core/Resteasy"));

        addLoggers(all);
        addJobs(all);
        addClients(all);
        addThreads(all);

        if (options.micrometer()) {
            all.add(new Listing("micrometer", "micrometer.MicrometerProbe", "io/micrometer/", "io/prometheus/"));
        }
        addTests(all);
        all.add(new Listing("hikari", "async.PoolUpkeepProbe", "com/zaxxer/hikari/pool/PoolBase;"));

        for (String method : new LinkedHashSet<>(options.requestMethods())) {
            all.add(new Listing(method, "method.MethodProbe", MethodName.classOf(method) + ';'));
        }

        return all;
    }

    /** Its triggers are the classes that may call a native of its table. */
    private static Listing jdk() {
        return new Listing(
                "jdk",
                "jdk.JdkProbe",
                "java/io/",
                "java/net/",
                "java/nio/Mapped",
                "java/nio/channels/spi/AbstractInterruptibleChannel",
                "sun/security/ssl/SSLSocketImpl",
                "sun/nio/ch/",
                "sun/nio/fs/",
                "jdk/net/",
                "jdk/nio/",
                "java/lang/Process",
                "java/lang/Shutdown",
                "java/lang/Thread;",
                "java/lang/ClassLoader$NativeLibrary",
                "jdk/internal/loader/NativeLibraries",
                "jdk/internal/foreign/abi/");
    }

    private static void addTests(List<Listing> all) {
        all.add(new Listing("mock-mvc", "testing.MockMvcProbe", "org/springframework/test/web/servlet/MockMvc;"));
        all.add(new Listing(
                "web-test-client",
                "testing.WebTestClientProbe",
                "org/springframework/test/web/reactive/server/HttpHandlerConnector;"));
        all.add(new Listing(
                "embedded-sql",
                "testing.EmbeddedSqlProbe",
                "org/h2/jdbc/Jdbc",
                "org/hsqldb/jdbc/JDBC",
                "org/apache/derby/impl/jdbc/Embed",
                "org/sqlite/core/CorePreparedStatement;",
                "org/sqlite/jdbc3/"));
    }

    private static void addLoggers(List<Listing> all) {
        all.add(new Listing("logback", "logging.LogbackProbe", "ch/qos/logback/core/"));
        all.add(new Listing("log4j2", "logging.Log4jProbe", "org/apache/logging/log4j/core/"));
        all.add(new Listing("jul", "logging.JulProbe", "java/util/logging/"));
        all.add(new Listing("juli", "logging.JuliProbe", "org/apache/juli/FileHandler;"));
        all.add(new Listing("jboss-logmanager", "logging.JbossProbe", "org/jboss/logmanager/handlers/WriterHandler;"));
        all.add(new Listing("log4j1", "logging.Log4j1Probe", "org/apache/log4j/"));
        all.add(new Listing(
                "tomcat-access-log", "logging.AccessLogProbe", "org/apache/catalina/valves/AccessLogValve;"));
        all.add(new Listing(
                "jetty-access-log", "logging.AccessLogProbe", "org/eclipse/jetty/server/RequestLogWriter;"));
        all.add(new Listing(
                "undertow-access-log",
                "logging.AccessLogProbe",
                "io/undertow/server/handlers/accesslog/DefaultAccessLogReceiver;"));
    }

    private static void addJobs(List<Listing> all) {
        all.add(new Listing("jms", "job.JmsProbe", "jakarta/jms/", "javax/jms/"));
        all.add(new Listing("rabbitmq", "job.RabbitProbe", "com/rabbitmq/client/"));
        all.add(new Listing("quartz", "job.QuartzProbe", "org/quartz/"));
        all.add(new Listing("kafka-consumer", "job.PollLoopProbe", "org/apache/kafka/clients/consumer/KafkaConsumer;"));
        all.add(new Listing(
                "spring-jobs",
                "job.SpringJobProbe",
                "org/springframework/scheduling/support/ScheduledMethodRunnable;",
                "org/springframework/kafka/listener/KafkaMessageListenerContainer$ListenerConsumer;",
                "org/springframework/jms/listener/AbstractMessageListenerContainer;",
                "org/springframework/amqp/rabbit/listener/AbstractMessageListenerContainer;",
                "org/springframework/messaging/handler/invocation/InvocableHandlerMethod;"));
    }

    private static void addClients(List<Listing> all) {
        all.add(new Listing(
                "netty-client",
                "netty.ClientProbe",
                "io/netty/channel/DefaultChannelPipeline;",
                "io/netty/channel/ChannelOutboundBuffer;",
                "io/netty/channel/nio/AbstractNioChannel$",
                "io/netty/channel/epoll/AbstractEpollChannel$",
                "io/netty/util/concurrent/SingleThreadEventExecutor;",
                "io/netty/util/concurrent/AbstractEventExecutor;"));
        all.add(new Listing(
                "netty-http2-client",
                "netty.Http2ClientProbe",
                "io/netty/handler/codec/http2/DefaultHttp2Connection",
                "io/grpc/netty/"));
        all.add(new Listing(
                "reactor-client",
                "client.ReactorProbe",
                "reactor/core/publisher/",
                "reactor/pool/AbstractPool$",
                "reactor/netty/http/client/HttpClientConnect$"));
        all.add(new Listing("lettuce", "client.LettuceProbe", "io/lettuce/core/RedisPublisher$"));
        all.add(new Listing("redisson", "client.RedissonProbe", "org/redisson/command/RedisExecutor;"));
        all.add(new Listing("r2dbc", "client.R2dbcProbe", "io/r2dbc/postgresql/client/ReactorNettyClient"));
        all.add(new Listing("vertx-futures", "client.VertxFutureProbe", "io/vertx/core/impl/future/Future"));
        all.add(new Listing(
                "vertx-client", "client.VertxClientProbe", "io/vertx/sqlclient/", "io/vertx/redis/client/impl/"));
        all.add(new Listing("jdk-client", "client.JdkClientProbe", "jdk/internal/net/http/"));
        all.add(new Listing("okhttp", "client.OkHttpProbe", "okhttp3/RealCall$", "okhttp3/internal/connection/Real"));
        all.add(new Listing(
                "apache-client",
                "client.ApacheClientProbe",
                "org/apache/hc/client5/http/impl/async/Internal",
                "org/apache/hc/core5/reactor/IOSessionImpl;"));
        all.add(new Listing(
                "apache-client-4",
                "client.ApacheClient4Probe",
                "org/apache/http/impl/nio/client/DefaultClientExchangeHandlerImpl;"));
        all.add(new Listing(
                "kafka-producer",
                "client.KafkaProducerProbe",
                "org/apache/kafka/clients/producer/",
                "org/apache/kafka/common/network/KafkaChannel;",
                "org/springframework/kafka/core/KafkaTemplate;",
                "+java/util/concurrent/CompletableFuture;"));
        all.add(new Listing(
                "hibernate",
                "client.HibernateProbe",
                "org/hibernate/collection/spi/AbstractPersistentCollection;",
                "org/hibernate/collection/internal/AbstractPersistentCollection;"));
    }

    /** Every JVM loads VirtualThread, and some load ForkJoinPool$ManagedBlocker: neither is a trigger. */
    private static void addThreads(List<Listing> all) {
        all.add(new Listing(
                "executors",
                "async.ExecutorProbe",
                "java/util/concurrent/ThreadPoolExecutor;",
                "java/util/concurrent/ScheduledThreadPoolExecutor;",
                "java/util/concurrent/FutureTask;",
                "org/springframework/scheduling/concurrent/ReschedulingRunnable;"));
        all.add(new Listing(
                "fork-join",
                "async.ForkJoinProbe",
                "java/util/concurrent/ForkJoinPool;",
                "java/util/concurrent/ForkJoinPool$WorkQueue;",
                "java/util/concurrent/ForkJoinTask;"));
        all.add(new Listing("futures", "async.FutureProbe", "java/util/concurrent/CompletableFuture$"));
        all.add(new Listing(
                "task-threads",
                "async.TaskThreadProbe",
                "java/lang/VirtualThread$VThreadContinuation;",
                "java/util/concurrent/ThreadPerTaskExecutor;",
                "org/springframework/core/task/SimpleAsyncTaskExecutor;"));
        all.add(new Listing(
                "coroutines",
                "async.CoroutineProbe",
                "kotlin/coroutines/jvm/internal/",
                "kotlinx/coroutines/DispatchedTask;",
                "kotlinx/coroutines/DelayKt;"));
        all.add(new Listing(
                "guava-tasks", "async.GuavaQueueProbe", "com/google/common/util/concurrent/SequentialExecutor"));
        all.add(new Listing(
                "actors",
                "async.ActorProbe",
                "org/apache/pekko/dispatch/Dispatcher;",
                "org/apache/pekko/actor/ActorCell;",
                "akka/dispatch/Dispatcher;",
                "akka/actor/ActorCell;"));
        all.add(new Listing(
                "server-pools",
                "async.ServerPoolProbe",
                "org/eclipse/jetty/util/thread/QueuedThreadPool;",
                "org/jboss/threads/EnhancedQueueExecutor"));
    }
}

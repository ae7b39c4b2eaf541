package dev.systally.tests.servers;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.support.AnnotationConfigWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

/** Spring MVC, with annotated routes and a functional one. */
public final class SpringMvc implements ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, ServletContext context) {
        AnnotationConfigWebApplicationContext spring = new AnnotationConfigWebApplicationContext();
        spring.register(Routes.class);
        ServletRegistration.Dynamic servlet = context.addServlet("spring", new DispatcherServlet(spring));
        servlet.setAsyncSupported(true);
        servlet.setLoadOnStartup(1);
        servlet.addMapping(System.getProperty("work.mapping", "/"));
    }

    @EnableWebMvc
    @RestController
    public static class Routes {
        @GetMapping("/orders/{name}")
        public String order(@PathVariable String name) {
            return Work.order(name);
        }

        @Bean
        public RouterFunction<ServerResponse> notes() {
            return RouterFunctions.route()
                    .GET("/notes/{name}", request -> ServerResponse.ok().body(Work.note(request.pathVariable("name"))))
                    .build();
        }

        /** As a single-page application does, it answers every path under /pages with one page. */
        @Bean
        public HandlerMapping pages(ApplicationContext spring) {
            HttpRequestHandler index = (request, response) -> {};
            HttpRequestHandler other =
                    (request, response) -> request.getRequestDispatcher("index").forward(request, response);
            SimpleUrlHandlerMapping pages = new SimpleUrlHandlerMapping(Map.of("/pages/index", index));
            pages.setDefaultHandler(other);
            pages.setApplicationContext(spring);
            return request -> request.getRequestURI().contains("/pages/") ? pages.getHandler(request) : null;
        }

        @PostMapping("/uploads/{name}")
        public String upload(@RequestBody byte[] body) {
            return Work.upload(body);
        }

        @GetMapping("/streams/{name}")
        public StreamingResponseBody stream() {
            return Work::stream;
        }

        @GetMapping("/downloads/{name}")
        public byte[] download() {
            return Work.download();
        }

        @GetMapping("/failures/{name}")
        public String fail() {
            return Work.fail();
        }

        @GetMapping("/later/{name}")
        public CompletableFuture<String> later(@PathVariable String name) {
            return Work.later(name);
        }
    }
}

package dev.systally.benchmark.job;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;

/** Log4j's file appender with its default settings, and a layout with no time in it. */
final class Logging implements Job {
    @Override
    public long run(Folders folders) {
        ConfigurationBuilder<BuiltConfiguration> settings = ConfigurationBuilderFactory.newConfigurationBuilder();
        settings.add(settings.newAppender("file", "File")
                .addAttribute("fileName", folders.output().resolve("orders.log").toString())
                .add(settings.newLayout("PatternLayout").addAttribute("pattern", "%level [%thread] %logger %msg%n")));
        settings.add(settings.newRootLogger(Level.INFO).add(settings.newAppenderRef("file")));
        try (LoggerContext context = new LoggerContext("job")) {
            context.start(settings.build());
            Logger log = context.getLogger("orders");
            for (int order = 0; order < 10_000; order++) {
                log.info("order {} was packed and is waiting for the courier", order);
            }
        }
        return 0;
    }
}

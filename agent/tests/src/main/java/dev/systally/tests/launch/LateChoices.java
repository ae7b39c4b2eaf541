package dev.systally.tests.launch;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;

/** Chooses its log manager and its MBean server in main, which works only if nothing has started them yet. */
public final class LateChoices {
    private LateChoices() {}

    public static final class OwnLogs extends LogManager {}

    public static final class OwnBeans extends MBeanServerBuilder {
        @Override
        public MBeanServer newMBeanServer(String domain, MBeanServer outer, MBeanServerDelegate delegate) {
            return super.newMBeanServer("own", outer, delegate);
        }
    }

    public static void main(String[] args) throws IOException {
        Greeter.awaitEndOfInput();
        System.setProperty("java.util.logging.manager", OwnLogs.class.getName());
        System.setProperty("javax.management.builder.initial", OwnBeans.class.getName());
        System.out.println("logs: " + LogManager.getLogManager().getClass().getSimpleName());
        System.out.println(
                "beans: " + ManagementFactory.getPlatformMBeanServer().getDefaultDomain());
        Greeter.greet();
    }
}

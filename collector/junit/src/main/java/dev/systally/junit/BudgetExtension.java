package dev.systally.junit;

import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.commons.support.AnnotationSupport;

/** Carries out {@link SyscallBudget}. An interceptor runs on the test's own thread, also under a timeout that forks. */
final class BudgetExtension implements BeforeAllCallback, BeforeEachCallback, InvocationInterceptor {
    // Attaching takes a second or two, which must not count against a test's timeout.

    @Override
    public void beforeAll(ExtensionContext context) {
        TestAgent.start();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        TestAgent.start();
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        run(test, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        run(test, context);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> test, DynamicTestInvocationContext dynamic, ExtensionContext context) {
        run(test, context);
    }

    private static void run(Invocation<@Nullable Void> test, ExtensionContext context) {
        Executable body = test::proceed;
        Syscalls.assertWithinBudget(String.join("\n", nearest(context).value()), body);
    }

    private static SyscallBudget nearest(ExtensionContext context) {
        Optional<SyscallBudget> here = AnnotationSupport.findAnnotation(context.getElement(), SyscallBudget.class);
        return here.orElseGet(() -> nearest(context.getParent().orElseThrow()));
    }
}

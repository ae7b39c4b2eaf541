package dev.systally.benchmark.measure;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.regex.Pattern;

/** A program that answers each line on its stdin with a line of numbers. */
public record Dialogue(Running jvm) implements AutoCloseable {
    public static Dialogue start(Class<?> program, Variant variant) {
        return new Dialogue(variant.on(Jvm.main(program).classpath(List.of(Project.classes())))
                .stdout(Redirect.PIPE)
                .start());
    }

    public double[] ask(String order) throws IOException {
        jvm.send(order);
        return answer();
    }

    public double[] answer() throws IOException {
        String answer = jvm.process().inputReader().readLine();
        if (answer == null) {
            throw new IOException("no answer: " + jvm);
        }
        return Pattern.compile(" ")
                .splitAsStream(answer)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    @Override
    public void close() {
        jvm.close();
    }
}

package dev.systally.tests.servers;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Starts the parts that its arguments name. For each line on stdin, each of their handlers gets {@link #EACH} calls. */
public final class Rounds {
    static final int EACH = 5;

    /** Its constructor starts its listeners. */
    interface Part {
        void round() throws Exception;
    }

    private Rounds() {}

    public static void main(String[] args) {
        try {
            List<Part> parts = new ArrayList<>();
            for (String name : args) {
                parts.add((Part) Class.forName(name).getConstructor().newInstance());
            }
            System.out.println("ready");
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            while (in.readLine() != null) {
                for (Part part : parts) {
                    part.round();
                }
            }
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
        }
        System.exit(0);
    }

    /** What every handler does. */
    static void work() {
        Work.order("tea");
    }
}

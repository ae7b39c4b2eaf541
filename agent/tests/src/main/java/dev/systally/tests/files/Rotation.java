package dev.systally.tests.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Logger;
import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;

/** Logs numbered lines through appenders that roll by size and by time, each in a folder of its own. */
public final class Rotation {
    private Rotation() {}

    /** Prints how many lines it logged. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("logs", arguments[0]);
        System.setProperty("logback.configurationFile", "rotation-logback.xml");
        System.setProperty("log4j2.configurationFile", "rotation-log4j2.xml");
        org.slf4j.Logger logback = LoggerFactory.getLogger("rotation");
        org.apache.logging.log4j.Logger log4j = LogManager.getLogger("rotation");
        Logger jul = Logger.getLogger("rotation");
        Path folder = Files.createDirectory(Path.of(arguments[0], "jul-size"));
        FileHandler handler = new FileHandler(folder + "/%g.log", 20_000, 50);
        handler.setFormatter(new ProcessBarriers.BareMessage());
        jul.setUseParentHandlers(false);
        jul.addHandler(handler);

        int lines = 0;
        long firstSecond = System.currentTimeMillis() / 1000;
        while (lines < 10_000 || System.currentTimeMillis() / 1000 < firstSecond + 2 || lines % 1000 != 0) {
            String line = "line " + lines++;
            logback.info(line);
            log4j.info(line);
            jul.info(line + "\n");
            if (lines % 100 == 0) {
                Thread.sleep(10);
            }
        }
        System.out.println(lines);
    }
}

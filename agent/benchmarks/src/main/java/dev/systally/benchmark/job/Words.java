package dev.systally.benchmark.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Made-up text that compresses about as well as prose, and is the same for the same seed. */
final class Words {
    private static final int VOCABULARY = 2000;

    private Words() {}

    static String of(int seed, int count) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(Integer.toString(random.nextInt(1 + random.nextInt(VOCABULARY)) * 7919, 36))
                    .append(' ');
        }
        return text.toString();
    }

    /** Files of up to 8 KiB, in ten folders. */
    static void tree(Path root, int files) throws IOException {
        for (int i = 0; i < files; i++) {
            Path folder = Files.createDirectories(root.resolve("part" + i % 10));
            Files.writeString(folder.resolve("page" + i + ".txt"), of(i, 50 + i * 37 % 1300));
        }
    }
}

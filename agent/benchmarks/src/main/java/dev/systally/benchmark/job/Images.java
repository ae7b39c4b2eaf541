package dev.systally.benchmark.job;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;

/** The JDK's image codecs, on a picture of 1,024 by 768 with the grain of a photograph. */
final class Images {
    private static final List<String> FORMATS = List.of("png", "jpg", "gif", "bmp", "tiff");
    private static final int WIDTH = 1024;
    private static final int HEIGHT = 768;

    private Images() {}

    private static BufferedImage picture() {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_3BYTE_BGR);
        Random random = new Random(1);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                image.setRGB(x, y, x / 5 * 0x10000 + y / 4 * 0x100 + (x + y) / 9 + 0x010101 * random.nextInt(48));
            }
        }
        return image;
    }

    private static void write(BufferedImage image, Path folder) throws IOException {
        for (String format : FORMATS) {
            if (!ImageIO.write(
                    image, format, folder.resolve("picture." + format).toFile())) {
                throw new IOException("no writer for " + format);
            }
        }
    }

    static final class Writing implements Job {
        private final BufferedImage image = picture();

        @Override
        public long run(Folders folders) throws IOException {
            write(image, folders.output());
            return 0;
        }
    }

    static final class Reading implements Job {
        @Override
        public void prepare(Folders folders) throws IOException {
            write(picture(), folders.input());
        }

        @Override
        public long run(Folders folders) throws IOException {
            long sum = 0;
            for (String format : FORMATS) {
                BufferedImage image = ImageIO.read(
                        folders.input().resolve("picture." + format).toFile());
                sum += Arrays.hashCode((byte[]) image.getRaster().getDataElements(0, 0, WIDTH, HEIGHT, null));
            }
            return sum;
        }
    }
}

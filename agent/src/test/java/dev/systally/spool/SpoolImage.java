package dev.systally.spool;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;

/** A dead process's spool with one slot, built from docs/spool.md and with none of the writer's code. */
final class SpoolImage {
    static final int APPEND = 1;
    static final int POSITIONED = 2;
    static final int PIPE = 3;
    static final int SLOT = 4096;
    static final int DATA = SLOT + 4096;

    final ByteBuffer bytes = ByteBuffer.allocate(DATA + 64).order(LITTLE_ENDIAN);

    /** Holds the text for the file as it is now. */
    SpoolImage(int type, Path file, long offset, String text) throws IOException {
        byte[] path = file.toString().getBytes(UTF_8);
        byte[] data = text.getBytes(UTF_8);
        bytes.put("SYSTALLY".getBytes(UTF_8)).putInt(1).putInt(1).putInt(bytes.capacity() - SLOT);
        bytes.putLong(24, 4242).putLong(32, -1);
        bytes.position(SLOT)
                .putInt(data.length)
                .putInt(0)
                .put("HOLD".getBytes(UTF_8))
                .putInt(0);
        bytes.putInt(type).putInt(path.length).putLong((Long) Files.getAttribute(file, "unix:ino"));
        bytes.putLong(offset).putLong(Files.size(file));
        bytes.putLong(Files.getLastModifiedTime(file).to(TimeUnit.MICROSECONDS)).put(path);
        bytes.position(DATA).put(data);
        seal();
    }

    static SpoolImage ofPipe(String label, String text) throws IOException {
        SpoolImage image = new SpoolImage(PIPE, Path.of("/dev/null"), 0, text);
        image.bytes.putInt(SLOT + 20, label.length()).position(SLOT + 56).put(label.getBytes(UTF_8));
        return image.seal();
    }

    /** One spool with the slot of each. */
    static Path saveAsOne(Path folder, SpoolImage... images) throws IOException {
        images[0].bytes.putInt(12, images.length);
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.write(images[0].seal().bytes.array(), 0, SLOT);
        for (SpoolImage image : images) {
            all.write(image.bytes.array(), SLOT, image.bytes.capacity() - SLOT);
        }
        return save(all.toByteArray(), folder);
    }

    SpoolImage sending() {
        bytes.position(SLOT + 8).put("SEND".getBytes(UTF_8));
        return this;
    }

    /** Makes the checksums right for whatever the fields now say. */
    SpoolImage seal() {
        bytes.putInt(40, sum(0, 40));
        bytes.putInt(SLOT + 4, sum(DATA, DATA + (long) bytes.getInt(SLOT)));
        bytes.putInt(SLOT + 12, sum(SLOT + 16, SLOT + 56L + bytes.getInt(SLOT + 20)));
        return this;
    }

    private int sum(int from, long to) {
        long sum = 0;
        for (int i = from; i < Math.min(to, bytes.capacity()); i++) {
            sum += Byte.toUnsignedLong(bytes.get(i)) << (i - from) % 4 * 8;
        }
        return (int) (sum % 0xffff_ffffL);
    }

    Path saveIn(Path folder) throws IOException {
        return save(bytes.array(), folder);
    }

    static Path save(byte[] content, Path folder) throws IOException {
        Path spool = Files.write(folder.resolve("1-4242.spool"), content);
        return Files.setPosixFilePermissions(spool, PosixFilePermissions.fromString("rw-------"));
    }
}

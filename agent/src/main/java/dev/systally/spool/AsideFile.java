package dev.systally.spool;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;

/** The {@code .recovered} file beside a spool, for bytes that their target cannot take. */
final class AsideFile {
    private static final int MAX_NAME_CHARS = 80;

    private AsideFile() {}

    /** The name depends only on the slot, so a repeated recovery replaces its own earlier copy. */
    static Path write(Path spool, HeldBytes held) throws IOException {
        String spoolName = String.valueOf(spool.getFileName());
        String stem = spoolName.substring(0, spoolName.length() - SpoolFolder.SPOOL_SUFFIX.length());
        String name = plainName(held.path) + "." + stem + "-" + held.slot;
        Path partial = spool.resolveSibling(name + ".partial");
        Files.deleteIfExists(partial);
        try (FileChannel out =
                FileChannel.open(partial, Set.of(CREATE_NEW, WRITE), SpoolFolder.permissions("rw-------"))) {
            if (held.pieces.isEmpty()) {
                DeadSpool.write(out, 0, ByteBuffer.wrap(held.bytes).position(held.delivered));
                out.force(false);
            } else {
                // Each at its own offset, with holes between them.
                ScatteredDelivery.write(held, out);
            }
        }
        return Files.move(partial, spool.resolveSibling(name + ".recovered"), StandardCopyOption.ATOMIC_MOVE);
    }

    private static String plainName(String path) {
        StringBuilder name = new StringBuilder();
        for (int i = path.lastIndexOf('/') + 1; i < path.length() && name.length() < MAX_NAME_CHARS; i++) {
            char c = path.charAt(i);
            boolean plain = c < 128 && (Character.isLetterOrDigit(c) || (name.length() > 0 && (c == '.' || c == '-')));
            name.append(plain ? c : '_');
        }
        return name.length() == 0 ? "unnamed" : name.toString();
    }
}

package dev.systally.libc;

import dev.systally.runtime.jvm.Platform;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The mapping that holds a library's code, and the file behind it. The live code is never written: a private copy of the
 * file is patched, and takes its place whole. The file stays open, so that an upgrade on disk cannot prevent the way back.
 */
final class LibraryText implements Closeable {
    private static final int E_SHOFF = 40;
    private static final int E_SHNUM = 60;
    private static final int HEADER_SIZE = 64;
    private static final int SECTION_SIZE = 64;
    private static final int SH_FLAGS = 8;
    private static final int SH_OFFSET = 24;
    private static final int SH_SIZE = 32;
    private static final int SHF_EXECINSTR = 4;

    final String path;
    final long start;

    private final int size;
    private final long fileOffset;
    private final RandomAccessFile file;

    /** The patches that the live code has. */
    private List<Patch> live = List.of();

    private LibraryText(String path, long start, long end, long fileOffset) throws IOException {
        this.path = path;
        this.start = start;
        this.size = Math.toIntExact(end - start);
        this.fileOffset = fileOffset;
        this.file = new RandomAccessFile(path, "r");
    }

    /** The text that a function lies in. */
    static LibraryText around(long function) throws IOException, UnprovedException {
        try (BufferedReader maps = new BufferedReader(new FileReader("/proc/self/maps", StandardCharsets.UTF_8))) {
            for (String line = maps.readLine(); line != null; line = maps.readLine()) {
                // START-END ACCESS OFFSET DEVICE INODE PATH
                String[] fields = line.split(" ", 6);
                int dash = fields[0].indexOf('-');
                long start = Long.parseUnsignedLong(fields[0].substring(0, dash), 16);
                long end = Long.parseUnsignedLong(fields[0].substring(dash + 1), 16);
                if (function < start || function >= end) {
                    continue;
                }
                String path = fields[fields.length - 1].strip();
                if (path.endsWith("(deleted)")) {
                    throw new UnprovedException("libc was replaced on disk after this JVM had started: " + path);
                }
                if (fields[1].equals("r-xp") && path.startsWith("/")) {
                    return new LibraryText(path, start, end, Long.parseLong(fields[2], 16));
                }
            }
        }
        throw new UnprovedException("libc's code is not mapped as the loader left it, so another tool has changed it");
    }

    /** The sections of the file that hold instructions, by their addresses in this process. */
    SortedMap<Long, byte[]> sections() throws IOException, UnprovedException {
        ByteBuffer header = readFile(0, HEADER_SIZE);
        ByteBuffer table = readFile(header.getLong(E_SHOFF), header.getChar(E_SHNUM) * SECTION_SIZE);
        SortedMap<Long, byte[]> sections = new TreeMap<>();
        for (int entry = 0; entry < table.limit(); entry += SECTION_SIZE) {
            if ((table.getLong(entry + SH_FLAGS) & SHF_EXECINSTR) != 0) {
                long offset = table.getLong(entry + SH_OFFSET);
                long length = table.getLong(entry + SH_SIZE);
                if (offset < fileOffset || offset + length > fileOffset + size) {
                    throw new UnprovedException("another tool has split the mapping of " + path);
                }
                sections.put(
                        start + offset - fileOffset,
                        readFile(offset, (int) length).array());
            }
        }
        return sections;
    }

    /** Proves that the live code is the file's, but for our own patches. */
    void verify() throws IOException, UnprovedException {
        byte[] expected = readFile(fileOffset, size).array();
        for (Patch patch : live) {
            System.arraycopy(patch.bytes, 0, expected, (int) (patch.address - start), patch.bytes.length);
        }
        int differs = Arrays.mismatch(expected, Memory.read(start, size));
        if (differs >= 0) {
            throw new UnprovedException("the code of " + path + " differs from its file at offset 0x"
                    + Long.toHexString(fileOffset + differs) + ": a debugger, a uprobe or another tool has patched it");
        }
    }

    /** Makes the live code the file's with just these patches. If it throws, the live code is as it was. */
    void swapIn(List<Patch> patches) throws IOException, UnprovedException {
        if (patches.equals(live)) {
            return;
        }
        verify();
        int descriptor = Platform.get().number(file.getFD());
        Memory copy = patches.isEmpty()
                ? Memory.code(descriptor, fileOffset, size)
                : Memory.writableCopy(descriptor, fileOffset, size);
        try {
            for (Patch patch : patches) {
                copy.write(patch.address - start, patch.bytes);
            }
            copy.makeExecutable();
            copy = rehearseMove(copy);
            copy.moveTo(start);
        } catch (UnprovedException | RuntimeException e) {
            copy.unmap();
            throw e;
        }
        live = patches;
    }

    /**
     * Before Linux 5.1, mremap unmaps its destination and only then finds that the process has too many mappings. So
     * the copy first moves over pages that nobody needs. Returns it at its new address.
     */
    private Memory rehearseMove(Memory copy) throws UnprovedException {
        Memory spare = Memory.anywhere(size);
        // If this fails the spare pages may be gone, and their address another's, so they are not unmapped.
        copy.moveTo(spare.address);
        return spare;
    }

    private ByteBuffer readFile(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}

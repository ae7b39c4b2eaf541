package dev.systally.runtime.cure;

import dev.systally.probe.jdk.JdkProbe;
import dev.systally.runtime.count.Cells;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.hook.FastPath;
import dev.systally.runtime.hook.Hooks;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.NativeTable;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Makes the JDK's native calls on a fake kernel, through the hooks and by the real table, as a call site does. */
public final class HookedApplication implements AutoCloseable {
    private static final String RANDOM = "java/io/RandomAccessFile.";

    public final FakeFiles kernel = new FakeFiles();

    /** With this off, every call takes the slow path. */
    public boolean usesFastPath = true;

    public int callsOnFastPath;

    private final FakeMemory memory = FakeMemory.INSTANCE;
    private final long scratch = memory.allocate(64 << 10);
    private final List<Cure> cures = new ArrayList<>();
    private int nextNumber = 10;

    public interface Native {
        long call() throws IOException;
    }

    public HookedApplication() throws IOException {
        NativeTable.beside(JdkProbe.class);
        Cells.reset();
        Descriptors.reset("");
        Cures.turnHooks(true);
    }

    public <C extends Cure> C with(C cure) {
        cures.add(cure);
        Cures.add(cure);
        return cure;
    }

    public FileDescriptor append(String path) throws IOException {
        return open("java/io/FileOutputStream.open0", path, 1);
    }

    public FileDescriptor randomAccess(String path, boolean writes) throws IOException {
        return open(RANDOM + "open0", path, writes ? 2 : 1);
    }

    private FileDescriptor open(String row, String path, int flags) throws IOException {
        FileDescriptor file = new FileDescriptor();
        call(row, path, file, 0, 0, flags, () -> {
            memory.setNumber(file, nextNumber);
            kernel.open(nextNumber++, path, row.contains("Output"), false);
            return 0;
        });
        return file;
    }

    /** It is the pipe {@code stdout} of the kernel. */
    public FileDescriptor stdout() {
        kernel.open(1, "stdout", true, true);
        Descriptors.put(new Descriptor(1, Targets.STDOUT, "pipe:[1]", false));
        return memory.wrap(1);
    }

    public FileDescriptor socket() {
        kernel.open(nextNumber, "peer", true, true);
        Descriptors.put(new Descriptor(nextNumber, Targets.peer("tcp:out:peer"), null, true)).stream = true;
        return memory.wrap(nextNumber++);
    }

    public void write(FileDescriptor file, byte[] bytes) throws IOException {
        call("java/io/FileOutputStream.writeBytes", file, bytes, 0, bytes.length, 0, () -> {
            memory.copy(bytes, 0, scratch, bytes.length);
            for (int done = 0; done < bytes.length; ) {
                done += kernel.write(file, scratch + done, bytes.length - done);
            }
            return 0;
        });
    }

    /** Returns -1 at the end. */
    public int read(FileDescriptor file, byte[] into) throws IOException {
        return (int) call(RANDOM + "readBytes0", file, into, 0, into.length, 0, () -> {
            int count = kernel.read(file, scratch, into.length);
            memory.copy(scratch, into, 0, count);
            return count == 0 ? -1 : count;
        });
    }

    public void seek(FileDescriptor file, long position) throws IOException {
        call(RANDOM + "seek0", file, null, position, 0, 0, () -> {
            kernel.seek(file, position);
            return 0;
        });
    }

    public void sync(FileDescriptor file) throws IOException {
        call("java/io/FileDescriptor.sync0", file, null, 0, 0, 0, () -> 0);
    }

    public void close(FileDescriptor file) throws IOException {
        call("java/io/FileDescriptor.close0", file, null, 1, 0, 0, () -> {
            memory.setNumber(file, -1);
            return 0;
        });
    }

    public long call(String name, Object subject, Object object, long at, long size, long flags, Native real)
            throws IOException {
        int row = NativeMethod.rowOf(name);
        Object token = usesFastPath ? FastPath.before(row, subject, -1, object, at, size, flags) : null;
        callsOnFastPath += token == null ? 0 : 1;
        token = token != null ? token : Hooks.before(row, subject, -1, object, at, size, flags);
        if (token instanceof ThreadState) {
            return ((ThreadState) token).answer;
        } else if (token instanceof Call && ((Call) token).answered) {
            return ((Call) token).result;
        }
        long result;
        try {
            result = real.call();
        } catch (IOException e) {
            if (token != null && !FastPath.threw(token, row, e)) {
                Hooks.after((Call) token, 0, null, e);
            }
            throw e;
        }
        if (token != null && !FastPath.returned(token, row, result, size)) {
            Hooks.after((Call) token, result, null, null);
        }
        return result;
    }

    @Override
    public void close() {
        kernel.failure = null;
        for (Cure cure : cures) {
            cure.release(true);
            Cures.remove(cure);
        }
        Cures.turnHooks(false);
        Descriptors.reset("");
        Cells.reset();
    }
}

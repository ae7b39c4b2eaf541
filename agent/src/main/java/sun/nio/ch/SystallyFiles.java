package sun.nio.ch;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.ProcFiles;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Targets;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import sun.nio.fs.SystallyStatus;

/** The real kernel, for the cures of files. Defined inside java.base, like {@link SystallyPlatform}. Internal: not an API. */
final class SystallyFiles extends FileKernel {
    private static final int EPOLL_CTL_ADD = 1;
    private static final int EPOLLOUT = 4;
    private static final int EVENT_BYTES = 16;

    static {
        provide(new SystallyFiles());
    }

    /** Calls each native once, on no descriptor, so that one that does not link fails here and not with bytes held. */
    private SystallyFiles() {
        FileDescriptor none = new FileDescriptor();
        status(-1);
        SystallyStatus.rehearse();
        EPoll.ctl(-1, EPOLL_CTL_ADD, -1, 0);
        for (int call = 0; call < 7; call++) {
            try {
                rehearse(call, none);
            } catch (IOException expected) {
                // It has reached the kernel.
            }
        }
    }

    private void rehearse(int call, FileDescriptor none) throws IOException {
        if (call == 0) {
            write(none, 0, 0);
        } else if (call == 1) {
            position(none);
        } else if (call == 2) {
            EPoll.wait(-1, 0, 1, 0);
        } else if (call == 3) {
            FileDispatcherImpl.force0(none, true);
        } else if (call == 4) {
            read(none, 0, 0, 0);
        } else if (call == 5) {
            write(none, 0, 0, 0);
        } else {
            watch(-1);
        }
    }

    @Override
    public @Nullable FileStatus status(int descriptor) {
        return SystallyStatus.of(descriptor);
    }

    @Override
    public int write(FileDescriptor file, long address, int length) throws IOException {
        return FileDispatcherImpl.write0(file, address, length);
    }

    @Override
    public int write(FileDescriptor file, long address, int length, long position) throws IOException {
        return FileDispatcherImpl.pwrite0(file, address, length, position);
    }

    @Override
    public int read(FileDescriptor file, long address, int length, long position) throws IOException {
        int result = FileDispatcherImpl.pread0(file, address, length, position);
        return result == -1 ? 0 : result;
    }

    @Override
    public void seek(FileDescriptor file, long position) throws IOException {
        FileDispatcherImpl.seek0(file, position);
    }

    @Override
    public boolean canSpell(String path) {
        return SystallyStatus.canSpell(path);
    }

    @Override
    public @Nullable FileStatus lookUp(String path) {
        return SystallyStatus.at(path);
    }

    @Override
    public @Nullable FileStatus peek(String path) {
        return SystallyStatus.peek(path);
    }

    @Override
    public void lookUpAgain(long path, Object attributes) {
        SystallyStatus.again(Platform.get().bytes(path), attributes);
    }

    @Override
    public FileStatus statusIn(Object attributes) {
        return SystallyStatus.in(attributes);
    }

    @Override
    public long position(FileDescriptor file) throws IOException {
        Ledger.own(Targets.UNNAMED_FILE, Syscall.SEEK);
        return FileDispatcherImpl.seek0(file, -1);
    }

    @Override
    public long freeBytes(File file) {
        return ProcFiles.freeBytes(file);
    }

    @Override
    public long largestFile() throws IOException {
        return ProcFiles.largestFile();
    }

    @Override
    public PipeWatch watch(int descriptor) throws IOException {
        Watch watch = new Watch();
        Ledger.own(Targets.UNNAMED_OTHER, Syscall.EPOLL_CTL);
        if (EPoll.ctl(watch.epoll, EPOLL_CTL_ADD, descriptor, EPOLLOUT) != 0) {
            watch.close();
            throw new IOException("it cannot be polled");
        }
        return watch;
    }

    @Override
    public int flags(int descriptor) throws IOException {
        return ProcFiles.flags(descriptor);
    }

    @Override
    public String fileSystem(int descriptor) throws IOException {
        return ProcFiles.fileSystem(descriptor);
    }

    @Override
    public String path(int descriptor) throws IOException {
        return ProcFiles.path(descriptor);
    }

    @Override
    public boolean isLocalStream(long inode) {
        return ProcFiles.isLocalStream(inode);
    }

    /** The JDK's poll would start its networking, which fixes properties that the application may not have set yet. */
    private static final class Watch implements PipeWatch {
        final int epoll;
        private final long event;

        Watch() throws IOException {
            Ledger.own(Targets.UNNAMED_OTHER, Syscall.EPOLL_CREATE);
            epoll = EPoll.create();
            event = Platform.get().allocate(EVENT_BYTES);
        }

        @Override
        public boolean hasRoom() {
            Ledger.own(Targets.UNNAMED_OTHER, Syscall.EPOLL_WAIT);
            try {
                return EPoll.wait(epoll, event, 1, 0) == 1 && EPoll.getEvents(event) == EPOLLOUT;
            } catch (IOException e) {
                return false;
            }
        }

        @Override
        public void close() {
            Platform.get().free(event);
            Ledger.own(Targets.UNNAMED_OTHER, Syscall.CLOSE);
            try {
                FileDispatcherImpl.closeIntFD(epoll);
            } catch (IOException e) {
                // The kernel has the number back all the same.
            }
        }
    }
}

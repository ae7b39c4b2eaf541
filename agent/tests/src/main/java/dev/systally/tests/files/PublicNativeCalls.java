package dev.systally.tests.files;

import static dev.systally.tests.files.Scene.expectEqual;
import static dev.systally.tests.files.Scene.expectThrows;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.SyncFailedException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** The JDK's public natives are barriers however they are reached, and behave as they do with no agent. */
final class PublicNativeCalls {
    private PublicNativeCalls() {}

    private interface Sized {
        void setLength(long length) throws IOException;
    }

    private static final class Subclass extends RandomAccessFile implements Sized {
        Subclass(Path file, String mode) throws IOException {
            super(file.toFile(), mode);
        }
    }

    static void addTo(Map<String, Scene.Check> checks) {
        checks.put("syncByMethodReferenceFlushes", s -> expectSync(s, file -> file::sync));
        checks.put("syncByReflectionFlushes", s -> {
            Method sync = FileDescriptor.class.getMethod("sync");
            expectSync(s, file -> () -> sync.invoke(file));
        });
        checks.put("syncByMethodHandleFlushes", s -> {
            var sync =
                    MethodHandles.lookup().findVirtual(FileDescriptor.class, "sync", MethodType.methodType(void.class));
            expectSync(s, file -> MethodHandleProxies.asInterfaceInstance(Runnable.class, sync.bindTo(file))::run);
        });
        checks.put("aSubclassSeesTheLength", s -> {
            Subclass file = s.keep(new Subclass(s.path, "r"));
            s.expectBarrier(() -> expectEqual(s.written(), file.length()));
        });
        checks.put("setLengthThroughAnInterfaceComesAfterEarlierWrites", s -> {
            Sized file = s.keep(new Subclass(s.path, "rw"));
            FileOutputStream out = s.hot();
            file.setLength(0);
            out.close();
            expectEqual(0L, s.visible());
        });
        checks.put("setLengthMovesOnlyAPositionThatIsPastTheEnd", s -> {
            Subclass file = s.keep(new Subclass(s.path, "rw"));
            file.seek(100);
            file.setLength(200);
            expectEqual(100L, file.getFilePointer());
            file.setLength(50);
            expectEqual(50L, file.getFilePointer());
        });
        checks.put("publicNativesStillThrow", s -> {
            Subclass file = new Subclass(s.path, "r");
            expectThrows(IOException.class, () -> file.setLength(1));
            file.close();
            expectThrows(IOException.class, file::length);
            expectThrows(IOException.class, file::getFilePointer);
            expectThrows(SyncFailedException.class, file.getFD()::sync);
        });
    }

    private static void expectSync(Scene s, Function<FileDescriptor, Scene.Action> way) throws Exception {
        FileOutputStream out = s.stream();
        Scene.Action sync = way.apply(out.getFD());
        s.heat(out);
        sync.run();
        s.expectFlushed();
    }
}

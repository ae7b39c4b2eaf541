package dev.systally.weave;

import java.util.Iterator;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Collects the changes to one class, then makes them in one pass. Methods with no change are copied byte for byte.
 * Shading is the prefix that a repackaged library has before its class names; usually it is empty.
 */
public final class ClassWeaver {
    private final ClassOutline outline;
    private boolean changed;
    private boolean hasShortcut;

    public ClassWeaver(byte[] classFile) {
        outline = new ClassOutline(classFile);
    }

    /** Hooks every call to a native of the table, and says whether there is one. */
    public boolean hook(NativeTable table, String shading) {
        hasShortcut = WriteShortcut.isFor(outline);
        changed |= hasShortcut;
        changed |= AroundClose.addTo(outline);
        Natives natives = new Natives(table, shading);
        addStandIns(table.standInsOf(outline.name), natives);
        return addCalls(natives, "*", shading);
    }

    private void addStandIns(@Nullable String standIns, Natives natives) {
        if (standIns == null) {
            return;
        }
        for (ClassOutline.Method method : outline.methods()) {
            if (method.isNative() && natives.at(standIns, method.name, StandIn.descriptorFor(method)) != null) {
                method.standIns = standIns;
                method.maxLocals = Type.getArgumentsAndReturnSizes(method.descriptor) >> 2;
                method.finders.add(natives);
                changed = true;
            }
        }
    }

    /** Runs the advice of this id at a point, and says whether the class has that point. */
    public boolean tap(Point point, int advice, String shading) {
        Around around = new AroundAdvice(advice, point.arguments);
        if (point.callee != null) {
            return addCalls(new Callee(point.callee, around, shading), point.method, shading);
        }
        boolean found = false;
        for (ClassOutline.Method method : outline.methods()) {
            // A bridge only calls the real method, which would then run the advice again.
            if (isChosen(method, point.method, shading) && (method.access & Opcodes.ACC_BRIDGE) == 0) {
                method.wrappers.add(around);
                found = true;
            }
        }
        changed |= found;
        return found;
    }

    private boolean addCalls(CallSites.Finder finder, String inMethod, String shading) {
        boolean[] callees = outline.callees(finder);
        if (callees == null) {
            return false;
        }
        boolean found = false;
        for (ClassOutline.Method method : outline.methods()) {
            if (isChosen(method, inMethod, shading) && outline.mayCall(method, callees)) {
                method.finders.add(finder);
                found = true;
            }
        }
        changed |= found;
        return found;
    }

    private static boolean isChosen(ClassOutline.Method method, String wanted, String shading) {
        return method.hasCode() && ClassOutline.isNamed(wanted, method.name, method.descriptor, shading);
    }

    /** The new class file, or null if nothing changes. */
    public byte @Nullable [] finish() {
        if (!changed) {
            return null;
        }
        ClassWriter writer = new ClassWriter(outline.reader, 0);
        outline.reader.accept(new Methods(writer), ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    private final class Methods extends ClassVisitor {
        private final Iterator<ClassOutline.Method> methods = outline.methods().iterator();

        Methods(ClassWriter writer) {
            super(Opcodes.ASM9, writer);
        }

        /** The chain is built from its end. Each link takes variables above those of the links before it. */
        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            ClassOutline.Method method = methods.next();
            String standIns = method.standIns;
            int newAccess = standIns == null ? access : access & ~Opcodes.ACC_NATIVE;
            MethodVisitor chain = super.visitMethod(newAccess, name, descriptor, signature, thrown);
            if (hasShortcut && WriteShortcut.isFor(method)) {
                chain = new WriteShortcut(chain);
            }
            int wrapped = method.maxLocals + method.wrappers.size() * MethodBody.VARIABLES;
            for (int i = method.finders.size() - 1; i >= 0; i--) {
                FrameTracker tracked = new FrameTracker(chain, outline, method);
                chain = new CallSites(tracked, method.finders.get(i), wrapped + i * CallSites.VARIABLES);
            }
            for (int i = method.wrappers.size() - 1; i >= 0; i--) {
                int firstFree = method.maxLocals + i * MethodBody.VARIABLES;
                chain = new MethodBody(chain, outline, method, method.wrappers.get(i), firstFree);
            }
            return standIns == null ? chain : new StandIn(chain, outline.name, method, standIns);
        }
    }

    private final class Natives implements CallSites.Finder {
        private final NativeTable table;
        private final String shading;

        Natives(NativeTable table, String shading) {
            this.table = table;
            this.shading = shading;
        }

        @Override
        public boolean wants(String owner) {
            return owner.startsWith(shading) && table.hasOwner(owner.substring(shading.length()));
        }

        @Override
        public @Nullable Around at(String owner, String name, String descriptor) {
            Around row = table.find(owner.substring(shading.length()), name, descriptor, shading);
            return row == null || (owner.equals(outline.name) && outline.implementsInJava(name, descriptor))
                    ? null
                    : row;
        }
    }

    private static final class Callee implements CallSites.Finder {
        private final String wanted;
        private final Around around;
        private final String shading;

        Callee(String wanted, Around around, String shading) {
            this.wanted = wanted;
            this.around = around;
            this.shading = shading;
        }

        @Override
        public boolean wants(String owner) {
            return !owner.equals(Around.GATE);
        }

        @Override
        public @Nullable Around at(String owner, String name, String descriptor) {
            return ClassOutline.isNamed(wanted, name, descriptor, shading) ? around : null;
        }
    }
}

package dev.systally.weave;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A class's methods and the methods that it calls, read without decoding any code, so that few need rewriting. */
final class ClassOutline {
    private static final int METHOD_REF = 10;
    private static final int INTERFACE_METHOD_REF = 11;

    final ClassReader reader;
    final String name;

    private final byte[] bytes;
    private final char[] buffer;
    private final List<Method> methods = new ArrayList<>();

    ClassOutline(byte[] bytes) {
        this.bytes = bytes;
        reader = new ClassReader(bytes);
        buffer = new char[reader.getMaxStringLength()];
        name = reader.getClassName();
    }

    boolean hasFrames() {
        return reader.readUnsignedShort(6) >= Opcodes.V1_6;
    }

    /** In the order of the class file. */
    List<Method> methods() {
        if (methods.isEmpty()) {
            int at = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
            readMembers(readMembers(at, new ArrayList<>()), methods);
        }
        return methods;
    }

    private int readMembers(int start, List<Method> members) {
        int at = start + 2;
        for (int left = reader.readUnsignedShort(start); left > 0; left--) {
            Method member = new Method(
                    reader.readUnsignedShort(at), reader.readUTF8(at + 2, buffer), reader.readUTF8(at + 4, buffer));
            int attributes = reader.readUnsignedShort(at + 6);
            for (at += 8; attributes > 0; attributes--) {
                if (reader.readUTF8(at, buffer).equals("Code")) {
                    member.maxLocals = reader.readUnsignedShort(at + 8);
                    member.codeStart = at + 14;
                    member.codeEnd = member.codeStart + reader.readInt(at + 10);
                }
                at += 6 + reader.readInt(at + 2);
            }
            members.add(member);
        }
        return at;
    }

    /** For each index of the constant pool, whether it is a method that the finder wants. Null if none is. */
    boolean @Nullable [] callees(CallSites.Finder finder) {
        boolean[] wanted = null;
        for (int i = 1; i < reader.getItemCount(); i++) {
            int at = reader.getItem(i);
            if (at == 0 || (bytes[at - 1] != METHOD_REF && bytes[at - 1] != INTERFACE_METHOD_REF)) {
                continue;
            }
            String owner = reader.readClass(at, buffer);
            int member = reader.getItem(reader.readUnsignedShort(at + 2));
            if (finder.wants(owner)
                    && finder.at(owner, reader.readUTF8(member, buffer), reader.readUTF8(member + 2, buffer)) != null) {
                wanted = wanted == null ? new boolean[reader.getItemCount()] : wanted;
                wanted[i] = true;
            }
        }
        return wanted;
    }

    /** Looks for the bytes of an invoke. It may be fooled by an operand, which only costs a needless rewrite. */
    boolean mayCall(Method method, boolean[] callees) {
        for (int at = method.codeStart; at + 2 < method.codeEnd; at++) {
            int opcode = bytes[at] & 0xFF;
            if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE) {
                int index = reader.readUnsignedShort(at + 1);
                if (index < callees.length && callees[index]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether this class has a method of that name with code, which is then no native. */
    boolean implementsInJava(String methodName, String descriptor) {
        for (Method method : methods()) {
            if (method.name.equals(methodName) && method.descriptor.equals(descriptor)) {
                return method.hasCode();
            }
        }
        return false;
    }

    /** Whether a method is the one that a table or a tap names: by its name, and maybe the start of its descriptor. */
    static boolean isNamed(String wanted, String name, String descriptor, String shading) {
        if (wanted.equals("*")) {
            return true;
        }
        if (!wanted.startsWith(name) || (wanted.length() > name.length() && wanted.charAt(name.length()) != '(')) {
            return false;
        }
        String plain = shading.isEmpty() ? descriptor : descriptor.replace("L" + shading, "L");
        return plain.regionMatches(0, wanted, name.length(), wanted.length() - name.length());
    }

    /** A method, with the changes planned for it. */
    static final class Method {
        final int access;
        final String name;
        final String descriptor;
        final List<Around> wrappers = new ArrayList<>(0);
        final List<CallSites.Finder> finders = new ArrayList<>(0);

        /** For a native that is to get a body, the class that the body calls. */
        @Nullable
        String standIns;

        int maxLocals;
        private int codeStart;
        private int codeEnd;

        Method(int access, String name, String descriptor) {
            this.access = access;
            this.name = name;
            this.descriptor = descriptor;
        }

        boolean hasCode() {
            return codeStart != 0;
        }

        boolean isNative() {
            return (access & Opcodes.ACC_NATIVE) != 0;
        }

        boolean isStatic() {
            return (access & Opcodes.ACC_STATIC) != 0;
        }

        boolean isConstructor() {
            return name.equals("<init>");
        }
    }
}

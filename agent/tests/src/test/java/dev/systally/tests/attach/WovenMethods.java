package dev.systally.tests.attach;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ClassType;
import com.sun.jdi.InterfaceType;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import dev.systally.tests.fixture.Running;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Asks a JVM's debugger, which sees the code that really runs, which methods call into the agent. */
final class WovenMethods {
    static final String FLAG = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";

    private static final Pattern AGENT_CLASS = Pattern.compile(
            "(dev.systally.(?!samples|tests|mute)|java.systally.|java.lang.SystallyGate|sun.nio.ch.Systally).*");
    private static final byte INVOKESTATIC = (byte) 0xB8;

    private final Running jvm;
    private int sessions;

    WovenMethods(Running jvm) {
        this.jvm = jvm;
    }

    /** Each look is a session of its own, because the debugger remembers the code that it has once seen. */
    Set<String> find() throws IOException, IllegalConnectorArgumentsException {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(one -> one.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(nextPort());
        VirtualMachine debuggee = connector.attach(arguments);
        try {
            return find(debuggee);
        } finally {
            debuggee.dispose();
        }
    }

    private String nextPort() {
        sessions++;
        return jvm.awaitStdout("(?s)\\A(?:.*?dt_socket at address: (\\d+)\\n){" + sessions + "}")
                .group(1);
    }

    private static Set<String> find(VirtualMachine debuggee) throws IOException {
        Set<String> woven = new TreeSet<>();
        for (ReferenceType type : debuggee.allClasses()) {
            boolean hasCode = type instanceof ClassType || type instanceof InterfaceType;
            if (!hasCode || AGENT_CLASS.matcher(type.name()).matches()) {
                continue;
            }
            // A constant pool keeps what earlier versions of the class put there, so it is the code that tells.
            Set<Integer> hooks = agentMethods(type.constantPool());
            if (!hooks.isEmpty()) {
                for (Method method : type.methods()) {
                    if (calls(method.bytecodes(), hooks)) {
                        woven.add(type.name() + "." + method.name());
                    }
                }
            }
        }
        return woven;
    }

    private static boolean calls(byte[] code, Set<Integer> methods) {
        for (int i = 0; i + 2 < code.length; i++) {
            if (code[i] == INVOKESTATIC && methods.contains((code[i + 1] & 0xFF) << 8 | code[i + 2] & 0xFF)) {
                return true;
            }
        }
        return false;
    }

    /** The indexes of the references to methods of the agent. The tags are those of JVMS 4.4. */
    private static Set<Integer> agentMethods(byte[] pool) throws IOException {
        Map<Integer, String> texts = new HashMap<>();
        Map<Integer, Integer> classNames = new HashMap<>();
        Map<Integer, Integer> owners = new HashMap<>();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(pool));
        for (int index = 1; in.available() > 0; index++) {
            switch (in.readByte()) {
                case 1 -> texts.put(index, in.readUTF());
                case 7 -> classNames.put(index, in.readUnsignedShort());
                case 10 -> owners.put(index, in.readInt() >>> 16);
                case 8, 16, 19, 20 -> in.skipBytes(2);
                case 15 -> in.skipBytes(3);
                case 5, 6 -> {
                    in.skipBytes(8);
                    index++;
                }
                default -> in.skipBytes(4);
            }
        }
        Set<Integer> found = new HashSet<>(owners.keySet());
        found.removeIf(method -> !AGENT_CLASS
                .matcher(texts.get(classNames.get(owners.get(method))))
                .matches());
        return found;
    }
}

package dev.systally.runtime.hook;

import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Clients;
import dev.systally.runtime.label.FileNames;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Counts the natives that make, name and close descriptors, and keeps {@link Descriptors} in step with them. */
final class DescriptorCalls {
    private static final String WORKING_DIRECTORY = System.getProperty("user.dir", "");
    private static final int IPV6_DATAGRAM_OPTIONS = Runtime.version().feature() >= 25 ? 4 : 3;

    private DescriptorCalls() {}

    static void count(Call call) {
        switch (call.method.rule) {
            case OPEN:
            case OPEN_OUTPUT:
            case OPEN_RANDOM:
                open(call);
                break;
            case CREATE:
                create(call);
                break;
            case PIPE:
                pipe(call);
                break;
            case SOCKET:
                socket(call);
                break;
            case BIND:
            case LOCAL_PORT:
                bind(call);
                break;
            case ACCEPT:
                accept(call);
                break;
            case CONNECT:
                connect(call);
                break;
            case BLOCKING:
                blocking(call);
                break;
            case CLOSE:
                close(call);
                break;
            case ADOPT:
                FileNames.listed(call.own ? null : call.descriptor.path);
                Ledger.row(call);
                Descriptors.remove(call.descriptor);
                break;
            default:
                CompoundCalls.count(call);
        }
    }

    /** The new descriptor is in the object, if the row names one, and else it is the result. */
    private static int newNumber(Call call) {
        if (call.result < 0) {
            return -1;
        }
        return call.object instanceof FileDescriptor
                ? Platform.get().number((FileDescriptor) call.object)
                : (int) call.result;
    }

    private static Descriptor made(Call call, int number, Target target, @Nullable String path) {
        Descriptor descriptor = new Descriptor(number, target, path, true);
        call.descriptor = Descriptors.put(descriptor);
        return descriptor;
    }

    private static void open(Call call) {
        int number = newNumber(call);
        String given = number < 0 ? null : call.path();
        if (given != null) {
            String path = absolute(given);
            made(call, number, call.own ? Targets.UNNAMED_FILE : fileAt(path, call), path).flags = call.openFlags();
            Ledger.one(call, Syscall.OPEN, Repeats.open(call));
            Ledger.times(call, Syscall.STAT, call.method.syscalls.length - 1L);
            return;
        }
        if (number >= 0) {
            forget(number);
        }
        Ledger.row(call);
    }

    private static Target fileAt(String path, Call open) {
        return open.opensWith(OpenFlags.WRONLY | OpenFlags.RDWR) ? Targets.written(path) : Targets.file(path);
    }

    private static String absolute(String path) {
        return path.startsWith("/") ? path : WORKING_DIRECTORY + '/' + path.substring(path.startsWith("./") ? 2 : 0);
    }

    /** Drops what may be left from a close that native code made. The next use of the number asks /proc. */
    private static void forget(int number) {
        Descriptor stale = Descriptors.find(number);
        if (stale != null) {
            Descriptors.remove(stale);
        }
    }

    private static void create(Call call) {
        int number = newNumber(call);
        if (number >= 0) {
            Descriptor from = call.descriptor;
            Target target = call.method.syscall == Syscall.EVENTFD ? Targets.EVENTFD : from.target;
            // Of Netty's sockets, only those for datagrams come here.
            target = call.method.syscall == Syscall.SOCKET ? Targets.UDP : target;
            made(call, number, target, from.path).nonBlocking = call.flags != 0;
        }
        Ledger.row(call);
    }

    /** The result holds both ends. The flags say whether they block. */
    private static void pipe(Call call) {
        if (call.result >= 0) {
            made(call, (int) (call.result >>> 32), Targets.PIPE, null).nonBlocking = call.flags == 0;
            made(call, (int) call.result, Targets.PIPE, null).nonBlocking = call.flags == 0;
        }
        Ledger.row(call);
        Ledger.times(call, Syscall.FCNTL, call.result >= 0 && call.flags == 0 ? 4 : 0);
    }

    /** At is whether it is IPv6, size whether it is a stream, and the flags whether it will listen. */
    private static void socket(Call call) {
        int number = newNumber(call);
        boolean stream = call.size != 0;
        if (number >= 0) {
            made(call, number, stream ? Targets.UNNAMED_SOCKET : Targets.UDP, null).stream = stream;
        }
        Ledger.row(call);
        if (number >= 0 && call.object != null) {
            // The java.net.Socket of JDK 11 does not say which it is. This is the usual, dual-stack case.
            Ledger.times(call, Syscall.SETSOCKOPT, stream ? 1 + call.flags : 4);
            Ledger.times(call, Syscall.FCNTL, 2 * call.flags);
        } else if (number >= 0) {
            Ledger.times(
                    call, Syscall.SETSOCKOPT, stream ? call.at + call.flags : call.at == 0 ? 1 : IPV6_DATAGRAM_OPTIONS);
        }
    }

    /** The size is the port that was asked for, and the object a Unix domain socket's path. */
    private static void bind(Call call) {
        Descriptor socket = call.descriptor;
        if (call.result >= 0 && socket.number >= 0) {
            if (socket.target == Targets.UDP && !call.own) {
                Clients.hear();
            }
            if (call.object instanceof byte[]) {
                socket.target = call.own ? socket.target : Targets.listener("unix:in:" + unixPath(call.object));
            } else if (call.resultObject instanceof byte[]) {
                // Netty's form of an address ends in the port.
                byte[] address = (byte[]) call.resultObject;
                socket.port = (address[address.length - 2] & 0xFF) << 8 | (address[address.length - 1] & 0xFF);
            } else {
                socket.port = (int) (call.method.rule == CountingRule.LOCAL_PORT ? call.result : call.size);
            }
        }
        Ledger.row(call);
        // The older natives ask at once which port they got.
        boolean asks = call.method.rule == CountingRule.BIND && call.flags != 0 && call.size == 0 && call.result >= 0;
        Ledger.times(call, Syscall.GETSOCKNAME, asks ? 1 : 0);
    }

    /** The size is the listener's port, where the call site knows it. */
    private static void accept(Call call) {
        Descriptor listener = call.descriptor;
        int port = call.size > 0 ? (int) call.size : listener.port;
        if (listener.target == Targets.UNNAMED_SOCKET && port > 0 && listener.number >= 0 && !call.own) {
            listener.target = Targets.listener("tcp:in:" + port);
        }
        Ledger.row(call);
        int number = newNumber(call);
        if (number >= 0) {
            Descriptor connection = made(call, number, listener.target, null);
            connection.stream = true;
            connection.accepted = true;
            if (!call.own) {
                Clients.hear();
            }
            connection.nonBlocking = call.flags != 0;
        }
    }

    /** The object is the address, the size the port, and the flags the timeout of JDK 11's java.net.Socket. */
    private static void connect(Call call) {
        Descriptor socket = call.descriptor;
        if (socket.number >= 0 && !call.own && call.object != null) {
            socket.target = peer(call.object, (int) call.size, socket.target.label.startsWith("udp") ? "udp" : "tcp");
            Lingering.tellTarget(socket);
            Clients.hear();
        }
        if (call.flags <= 0) {
            Ledger.row(call);
            return;
        }
        Ledger.times(call, Syscall.FCNTL, 4);
        Ledger.one(call, Syscall.CONNECT, Outcomes.WOULD_BLOCK);
        Ledger.one(call, Syscall.POLL, Outcomes.DONE);
        Ledger.one(call, Syscall.GETSOCKOPT, Outcomes.DONE);
        Ledger.times(call, Syscall.GETSOCKNAME, call.result < 0 ? 0 : 1);
    }

    /** Bytes are the path of a Unix domain socket or, with a port, Netty's form of an address. */
    private static Target peer(Object address, int port, String protocol) {
        if (address instanceof InetAddress) {
            return Targets.peer(protocol, (InetAddress) address, port);
        }
        try {
            return port == 0
                    ? Targets.peer("unix:out:" + unixPath(address))
                    : Targets.peer(protocol, InetAddress.getByAddress((byte[]) address), port);
        } catch (UnknownHostException e) {
            return Targets.UNNAMED_SOCKET;
        }
    }

    private static String unixPath(Object bytes) {
        return FileNames.socket(new String((byte[]) bytes, StandardCharsets.UTF_8));
    }

    /** It reads the flags, and writes them only if they change. */
    private static void blocking(Call call) {
        boolean nonBlocking = call.flags == 0;
        Ledger.row(call);
        if (call.result >= 0 && call.descriptor.nonBlocking != nonBlocking) {
            call.descriptor.nonBlocking = nonBlocking;
            Ledger.one(call, Syscall.FCNTL, Outcomes.DONE);
        }
    }

    /** Runs before the native: once the kernel has the number back, another thread may be given it. */
    static void closing(Call call) {
        if (call.flags == 0 && !staysOpen(call)) {
            Descriptors.remove(call.descriptor);
            call.descriptor.release(Route.BACKGROUND);
        }
    }

    static void halting(ThreadState thread) {
        Runnable task = Hooks.atHalt;
        if (task != null) {
            thread.agent++;
            task.run();
        }
    }

    /** The flags are set when JDK 11's java.net.Socket only puts a dead socket in its place. */
    private static void close(Call call) {
        if (call.flags != 0) {
            Ledger.one(call, Syscall.DUP, Outcomes.DONE);
            return;
        }
        if (staysOpen(call)) {
            Ledger.one(call, Syscall.OPEN, Outcomes.DONE);
            Ledger.one(call, Syscall.DUP, Outcomes.DONE);
        }
        Ledger.row(call);
    }

    /** Instead of closing a standard stream, java.io points it at /dev/null. Its row says so in at. */
    private static boolean staysOpen(Call call) {
        return call.descriptor.number <= 2 && call.at != 0;
    }
}

package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.fault.Fault;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Collections;

/**
 * Calls C functions whose parameters are all integers or pointers. On 64-bit platforms each such argument fills one
 * register or stack slot whatever its width, and spare ones are ignored. So one downcall serves every function of
 * every MPI, whether its handles are ints or pointers.
 */
@SuppressWarnings("restricted")
final class Native {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final MethodHandle CALL = LINKER.downcallHandle(FunctionDescriptor.of(
            ValueLayout.JAVA_LONG, Collections.nCopies(9, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new)));

    private static final int RTLD_NOW = 2;
    private static final int RTLD_GLOBAL = System.getProperty("os.name", "").startsWith("Mac") ? 8 : 0x100;
    private static final int LONGEST_ERROR = 4096;

    private Native() {}

    static long call(MemorySegment function, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
        try {
            return (long) CALL.invokeExact(function, a, b, c, d, e, f, g, h, i);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    static long call(MemorySegment function, long a, long b, long c) {
        return call(function, a, b, c, 0, 0, 0, 0, 0, 0);
    }

    /** Opens a library globally, so that the plug-ins it loads see its symbols. Returns 0 if it cannot. */
    static long open(String library) {
        try (Arena arena = Arena.ofConfined()) {
            return call(libc("dlopen"), arena.allocateFrom(library).address(), RTLD_NOW | RTLD_GLOBAL, 0);
        }
    }

    /** Returns 0 for a symbol that the library lacks. */
    static long symbol(long library, String name) {
        try (Arena arena = Arena.ofConfined()) {
            return call(libc("dlsym"), library, arena.allocateFrom(name).address(), 0);
        }
    }

    /** Why {@link #open} cannot open the library. */
    static String whyNotOpened(String library) {
        // Looking dlerror up would clear the error, so that comes first.
        MemorySegment dlerror = libc("dlerror");
        open(library);
        long text = call(dlerror, 0, 0, 0);
        return text == 0
                ? library + " cannot be opened"
                : MemorySegment.ofAddress(text).reinterpret(LONGEST_ERROR).getString(0);
    }

    /** Sets a variable for native code, unless the user has. */
    static void setDefault(String variable, String value) {
        try (Arena arena = Arena.ofConfined()) {
            call(
                    libc("setenv"),
                    arena.allocateFrom(variable).address(),
                    arena.allocateFrom(value).address(),
                    0);
        }
    }

    /** Memory that MPI owns, reachable until the arena closes. */
    static MemorySegment borrow(long address, long bytes, Arena arena) {
        return MemorySegment.ofAddress(address).reinterpret(bytes, arena, null);
    }

    private static MemorySegment libc(String name) {
        return LINKER.defaultLookup()
                .find(name)
                .orElseThrow(() -> Fault.at(null, "World.mpi() needs a POSIX system, and this one has no " + name));
    }
}

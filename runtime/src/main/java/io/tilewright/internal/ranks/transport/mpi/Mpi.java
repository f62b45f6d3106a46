package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.ranks.transport.Failures;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The MPI functions in use. Any thread may call them, one at a time under the {@link #lock}. Pointers and handles are
 * longs; a request is the address of a slot that holds one. All messages are bytes on the world's communicator.
 */
final class Mpi {
    /** Named as in C, after {@code MPI_}. */
    private enum Routine {
        INIT_THREAD,
        FINALIZE,
        ABORT,
        ERROR_STRING,
        COMM_RANK,
        COMM_SIZE,
        COMM_SET_ERRHANDLER,
        COMM_GROUP,
        COMM_CREATE_GROUP,
        COMM_SPLIT_TYPE,
        COMM_FREE,
        GROUP_INCL,
        GROUP_FREE,
        ISEND,
        IRECV,
        RECV,
        TEST,
        IPROBE,
        WIN_ALLOCATE,
        WIN_ALLOCATE_SHARED,
        WIN_SHARED_QUERY,
        WIN_SET_ERRHANDLER,
        WIN_LOCK_ALL,
        WIN_UNLOCK_ALL,
        WIN_FREE,
        WIN_FLUSH,
        WIN_SYNC,
        PUT,
        GET,
        ACCUMULATE,
        FETCH_AND_OP;

        String symbol() {
            return "MPI_" + name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    /** A window's handle, and the address of this rank's memory in it. */
    record Window(long handle, long base) {}

    private static final int LONGEST_ERROR = 1024;

    final ReentrantLock lock = new ReentrantLock();

    private final Abi abi;
    private final Map<Routine, MemorySegment> functions = new EnumMap<>(Routine.class);
    private final MemorySegment outputs = Arena.global().allocate(256, 64);
    private final long first = outputs.address();
    private final long second = first + Long.BYTES;
    private final long status = first + 64;

    Mpi(Library library) {
        abi = library.abi();
        for (Routine routine : Routine.values()) {
            functions.put(routine, library.function(routine.symbol()));
        }
    }

    void init() {
        // Open MPI's windows over TCP refuse MPI_THREAD_MULTIPLE.
        if ((int) call(Routine.INIT_THREAD, 0, 0, abi.threadSerialized(), first) < abi.threadSerialized()) {
            throw Fault.at(
                    null, "the MPI library lacks MPI_THREAD_SERIALIZED; install one that was built with threads");
        }
        call(Routine.COMM_SET_ERRHANDLER, abi.world(), abi.errorsReturn(), 0, 0);
    }

    void finish() {
        call(Routine.FINALIZE, 0, 0, 0, 0);
    }

    /** Takes no lock, as its holder may be blocked for good. */
    void abort() {
        Native.call(function(Routine.ABORT), abi.world(), 1, 0);
    }

    int rank() {
        return (int) call(Routine.COMM_RANK, abi.world(), first, 0, 0);
    }

    int size() {
        return (int) call(Routine.COMM_SIZE, abi.world(), first, 0, 0);
    }

    int anySource() {
        return abi.anySource();
    }

    void send(long address, int bytes, int peer, int tag, long request) {
        call(Routine.ISEND, address, bytes, abi.byteType(), peer, tag, abi.world(), request, 0, 0);
    }

    void receive(long address, int bytes, int peer, int tag, long request) {
        call(Routine.IRECV, address, bytes, abi.byteType(), peer, tag, abi.world(), request, 0, 0);
    }

    /** Only for a message that {@link #hasMessage} has seen, as it blocks. */
    void receiveNow(long address, int bytes, int peer, int tag) {
        call(Routine.RECV, address, bytes, abi.byteType(), peer, tag, abi.world(), status, 0, 0);
    }

    /** True for ever once the request is complete. */
    boolean test(long request) {
        return (int) call(Routine.TEST, request, first, status, 0) != 0;
    }

    /** Also lets MPI advance whatever else is in flight. */
    boolean hasMessage(int peer, int tag) {
        return (int) call(Routine.IPROBE, peer, tag, abi.world(), first, status, 0, 0, 0, 0) != 0;
    }

    /** Blocks until every member has called it. */
    long createCommunicator(int[] members) {
        try (Arena arena = Arena.ofConfined()) {
            long ranks = arena.allocateFrom(ValueLayout.JAVA_INT, members).address();
            long everyone = call(Routine.COMM_GROUP, abi.world(), first, 0, 0);
            long group = call(Routine.GROUP_INCL, everyone, members.length, ranks, first);
            long communicator = call(Routine.COMM_CREATE_GROUP, abi.world(), group, Tags.NEW_COMMUNICATOR, first);
            call(Routine.COMM_SET_ERRHANDLER, communicator, abi.errorsReturn(), 0, 0);
            free(Routine.GROUP_FREE, group);
            free(Routine.GROUP_FREE, everyone);
            return communicator;
        }
    }

    /** How many ranks MPI can give memory in common with this one, itself included. Blocks until every rank has asked. */
    int ranksSharingMemory() {
        long sharers =
                call(Routine.COMM_SPLIT_TYPE, abi.world(), abi.splitShared(), 0, abi.infoNull(), first, 0, 0, 0, 0);
        int count = (int) call(Routine.COMM_SIZE, sharers, first, 0, 0);
        freeCommunicator(sharers);
        return count;
    }

    void freeCommunicator(long communicator) {
        free(Routine.COMM_FREE, communicator);
    }

    /** Blocks until every member has called it. The window is then open to one-sided calls until it is freed. */
    Window allocateWindow(long bytes, long communicator) {
        lock.lock();
        try {
            long handle = call(Routine.WIN_ALLOCATE, bytes, 1, abi.infoNull(), communicator, second, first, 0, 0, 0);
            Window window = new Window(handle, outputs.get(ValueLayout.JAVA_LONG, Long.BYTES));
            call(Routine.WIN_SET_ERRHANDLER, handle, abi.errorsReturn(), 0, 0);
            call(Routine.WIN_LOCK_ALL, 0, handle, 0, 0);
            return window;
        } finally {
            lock.unlock();
        }
    }

    /** Blocks until every rank has called it. The window is only for loads and stores. */
    long allocateShared(long bytes) {
        return call(Routine.WIN_ALLOCATE_SHARED, bytes, 1, abi.infoNull(), abi.world(), second, first, 0, 0, 0);
    }

    /** Where a rank's memory of a shared window lies in this process. */
    long sharedBase(long window, int peer) {
        return call(Routine.WIN_SHARED_QUERY, window, peer, second, status, first, 0, 0, 0, 0);
    }

    /** Blocks until every rank has called it. */
    void freeShared(long window) {
        free(Routine.WIN_FREE, window);
    }

    /** Blocks until every member has called it. */
    void freeWindow(Window window) {
        call(Routine.WIN_UNLOCK_ALL, window.handle(), 0, 0, 0);
        free(Routine.WIN_FREE, window.handle());
    }

    /** Blocks until this rank's one-sided calls to the peer are complete there. */
    void flush(Window window, int peer) {
        call(Routine.WIN_FLUSH, peer, window.handle(), 0, 0);
    }

    void sync(Window window) {
        call(Routine.WIN_SYNC, window.handle(), 0, 0, 0);
    }

    void put(long address, int bytes, Window window, int peer, long offset) {
        call(Routine.PUT, address, bytes, abi.byteType(), peer, offset, bytes, abi.byteType(), window.handle(), 0);
    }

    void get(long address, int bytes, Window window, int peer, long offset) {
        call(Routine.GET, address, bytes, abi.byteType(), peer, offset, bytes, abi.byteType(), window.handle(), 0);
    }

    /** Atomically adds the long at {@code address}. */
    void add(long address, Window window, int peer, long offset) {
        call(
                Routine.ACCUMULATE,
                address,
                1,
                abi.int64Type(),
                peer,
                offset,
                1,
                abi.int64Type(),
                abi.sum(),
                window.handle());
    }

    /** Atomically reads a long into {@code address}. */
    void fetch(long address, Window window, int peer, long offset) {
        call(Routine.FETCH_AND_OP, second, address, abi.int64Type(), peer, offset, abi.noOp(), window.handle(), 0, 0);
    }

    private void free(Routine routine, long handle) {
        lock.lock();
        try {
            outputs.set(ValueLayout.JAVA_LONG, Long.BYTES, handle);
            call(routine, second, 0, 0, 0);
        } finally {
            lock.unlock();
        }
    }

    private long call(Routine routine, long a, long b, long c, long d) {
        return call(routine, a, b, c, d, 0, 0, 0, 0, 0);
    }

    /** Returns what the routine wrote to {@link #first}: an int, or a handle of either width. */
    private long call(Routine routine, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
        lock.lock();
        try {
            outputs.set(ValueLayout.JAVA_LONG, 0, 0);
            int code = (int) Native.call(function(routine), a, b, c, d, e, f, g, h, i);
            if (code != 0) {
                throw Failures.collective(null, routine.symbol() + " failed: " + describe(code));
            }
            return outputs.get(ValueLayout.JAVA_LONG, 0);
        } finally {
            lock.unlock();
        }
    }

    private MemorySegment function(Routine routine) {
        return Objects.requireNonNull(functions.get(routine));
    }

    private String describe(int code) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(LONGEST_ERROR);
            Native.call(function(Routine.ERROR_STRING), code, text.address(), first);
            return text.getString(0);
        }
    }
}

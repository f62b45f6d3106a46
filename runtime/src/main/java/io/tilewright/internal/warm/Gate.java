package io.tilewright.internal.warm;

import io.tilewright.internal.platform.Platform;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Chooses between the two forms of one loop, which give the same bits. Until C2 has compiled the vector form, it is
 * thousands of times slower than the scalar one and boxes every vector. So the gate stays closed until a rehearsal
 * allocates nothing, and closes again if a real call does.
 */
public final class Gate {
    /** What {@link #admit} answers for the scalar form. */
    public static final long CLOSED = -2;

    private static final long UNWATCHED = Allocation.UNKNOWN;

    private static final boolean ALWAYS_OPEN = Platform.TEST_FORM.equals("vector");
    private static final boolean ALWAYS_CLOSED = Platform.TEST_FORM.equals("scalar") || !Platform.vectorized();

    /** Scalar operations that take a few milliseconds, which is well below what a compilation costs. */
    private static final long WORTH_COMPILING = 1 << 21;

    /** The elements that a call costs beside its own. */
    private static final int CALL = 64;

    /** A call is watched about once in so many elements, which keeps the cost of watching under a percent. */
    private static final int WATCH_BITS = 20;

    /** A loop that has boxed on so many watched calls in a row is not going to get better. */
    private static final int MOST_RELAPSES = 8;

    /**
     * C2 inlines a call that its method makes at least one time in four. A vector form that it inlined into the
     * rehearsal, perhaps with no profile yet, would never be compiled on its own.
     */
    private static final int IDLE_CALLS = 5;

    enum State {
        UNUSED,
        USED,
        WANTED,
        OPEN,
        /** It stays on the scalar form. */
        ABANDONED,
        /** This machine's vectors are too narrow for it. */
        UNFIT
    }

    private final LoopSet loops;
    private final int number;
    private final String name;
    private final int weight;
    private volatile State state;

    // Threads race on these two. They only steer when, and in which order, loops are compiled.
    private long spent;
    private int relapses;

    /**
     * The gate of the loop with this number among {@code loops}.
     *
     * @param weight the vector operations in its body
     * @param fewestLanes how many floats a vector must hold for its vector form to work
     */
    public Gate(LoopSet loops, int number, String name, int weight, int fewestLanes) {
        this.loops = loops;
        this.number = number;
        this.name = name;
        this.weight = weight;
        state = Platform.lanes() < fewestLanes ? State.UNFIT : ALWAYS_OPEN ? State.OPEN : State.UNUSED;
    }

    /** {@link #CLOSED}, or else leave to run the vector form. Either answer goes to {@link #review} after the call. */
    public long admit(long elements) {
        if (ALWAYS_CLOSED || elements == 0) {
            return CLOSED;
        }
        if (state != State.OPEN) {
            spend(elements);
            return CLOSED;
        }
        boolean watched = !ALWAYS_OPEN && ThreadLocalRandom.current().nextInt() >>> -WATCH_BITS < elements + CALL;
        return watched ? Allocation.bytes() : UNWATCHED;
    }

    public void review(long pass) {
        if (pass >= 0) {
            judge(Allocation.bytes() > pass);
        }
    }

    private void judge(boolean boxed) {
        if (boxed) {
            Warmer.relapse(this, ++relapses >= MOST_RELAPSES);
        } else if (relapses != 0) {
            relapses = 0;
        }
    }

    private void spend(long elements) {
        State seen = state;
        if (seen == State.UNUSED) {
            Warmer.enrol(this);
        }
        if (seen.compareTo(State.WANTED) <= 0) {
            spent += (elements + CALL) * weight;
            if (seen != State.WANTED && spent >= WORTH_COMPILING) {
                Warmer.want(this);
            }
        }
    }

    State state() {
        return state;
    }

    /** Only under the warmer's lock. */
    void become(State next) {
        state = next;
    }

    long spent() {
        return spent;
    }

    int weight() {
        return weight;
    }

    void rehearse(int count, int length, int run, Props props) {
        loops.rehearse(number, count, length, run, props);
        for (int call = 0; call < IDLE_CALLS; call++) {
            loops.rehearse(-1, 0, 0, 0, props);
        }
    }

    @Override
    public String toString() {
        return loops.getClass().getName() + "." + name;
    }
}

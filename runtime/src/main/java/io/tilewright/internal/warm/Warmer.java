package io.tilewright.internal.warm;

import io.tilewright.internal.platform.Platform;
import io.tilewright.internal.schedule.Daemons;
import io.tilewright.internal.warm.Gate.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The one thread that rehearses wanted loops until they are fast, and then opens their gates. It ends when it has nothing
 * to do. There are no lambdas here, since the first one costs a new JVM tens of milliseconds.
 */
public final class Warmer implements Runnable {
    /** So many loops keep C2 busy, and the busiest loop does not wait behind all the others. */
    private static final int AT_ONCE = 4;

    private static final long SHORTEST_PAUSE_NANOS = 1_000_000;
    private static final long LONGEST_PAUSE_NANOS = 20_000_000;

    /** The gates that calls have used, held weakly so that their classes can be unloaded. It is also the lock. */
    private static final Set<Gate> USED = Collections.newSetFromMap(new WeakHashMap<>());

    private static boolean running;

    private final List<Rehearsal> rehearsals = new ArrayList<>();

    private Warmer() {}

    /** Waits until every loop that has been used is at full speed, and tells whether they are. */
    public static boolean await(long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        StartUp.end();
        synchronized (USED) {
            for (Gate gate : USED) {
                if (gate.state() == State.USED) {
                    gate.become(State.WANTED);
                }
            }
            if (!USED.isEmpty()) {
                start();
            }
            for (long left = timeoutNanos; running && left > 0; left = timeoutNanos - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(USED, left);
            }
            return in(State.WANTED).isEmpty() && in(State.ABANDONED).isEmpty();
        }
    }

    static void enrol(Gate gate) {
        synchronized (USED) {
            if (gate.state() == State.UNUSED) {
                gate.become(State.USED);
                USED.add(gate);
                StartUp.noteNewLoop();
            }
        }
    }

    static void want(Gate gate) {
        if (change(gate, State.USED, State.WANTED)) {
            start();
        }
    }

    /** Closes the gate of a loop that has lost its compiled code. */
    static void relapse(Gate gate, boolean forGood) {
        if (forGood) {
            abandon(gate, State.OPEN, "it keeps boxing vectors");
        } else if (change(gate, State.OPEN, State.WANTED)) {
            start();
        }
    }

    private static void abandon(Gate gate, State from, String why) {
        if (change(gate, from, State.ABANDONED)) {
            Platform.warn("Tilewright runs the loop " + gate + " as scalar code, which is slower, because " + why);
        }
    }

    private static boolean change(Gate gate, State from, State to) {
        synchronized (USED) {
            if (gate.state() != from) {
                return false;
            }
            gate.become(to);
            return true;
        }
    }

    private static List<Gate> in(State state) {
        List<Gate> gates = new ArrayList<>();
        synchronized (USED) {
            for (Gate gate : USED) {
                if (gate.state() == state) {
                    gates.add(gate);
                }
            }
        }
        return gates;
    }

    private static void start() {
        synchronized (USED) {
            running = running || Daemons.start("tilewright-warm-up", new Warmer());
        }
    }

    @Override
    public void run() {
        boolean ended = false;
        try {
            StartUp.await();
            Props props = new Props();
            while (!ended) {
                rehearseAll(props);
                // Loading a class of vectors for one loop can make the JVM discard the code of another.
                for (Gate gate : in(State.OPEN)) {
                    if (Rehearsal.hasSlowedDown(gate, props)) {
                        change(gate, State.OPEN, State.WANTED);
                    }
                }
                ended = end(false);
            }
        } finally {
            if (!ended) {
                end(true);
            }
        }
    }

    private static boolean end(boolean failed) {
        synchronized (USED) {
            List<Gate> wanted = in(State.WANTED);
            if (!failed && !wanted.isEmpty()) {
                return false;
            }
            // Their next call asks for a new thread.
            for (Gate gate : wanted) {
                gate.become(State.USED);
            }
            running = false;
            USED.notifyAll();
            return true;
        }
    }

    private void rehearseAll(Props props) {
        long pause = SHORTEST_PAUSE_NANOS;
        long last = System.nanoTime();
        while (takeBusiest() || !rehearsals.isEmpty()) {
            long now = System.nanoTime();
            for (Rehearsal rehearsal : List.copyOf(rehearsals)) {
                if (isOver(rehearsal, now - last, props)) {
                    rehearsals.remove(rehearsal);
                    pause = SHORTEST_PAUSE_NANOS;
                }
            }
            last = now;
            if (!rehearsals.isEmpty()) {
                LockSupport.parkNanos(pause);
                pause = Math.min(pause + pause / 8, LONGEST_PAUSE_NANOS);
            }
        }
    }

    private static boolean isOver(Rehearsal rehearsal, long nanosSinceLast, Props props) {
        Gate gate = rehearsal.gate;
        try {
            if (rehearsal.round(props)) {
                change(gate, State.WANTED, State.OPEN);
            } else if (rehearsal.isHopelessAfter(nanosSinceLast)) {
                abandon(gate, State.WANTED, "the JIT compiler did not compile its vector form without boxing");
            }
        } catch (RuntimeException | LinkageError failure) {
            abandon(gate, State.WANTED, "its vector form failed with " + failure);
        }
        return gate.state() != State.WANTED;
    }

    /** Starts on the wanted loop that has done the most work, if there is one and room for it. */
    private boolean takeBusiest() {
        List<Gate> waiting = in(State.WANTED);
        for (Rehearsal rehearsal : rehearsals) {
            waiting.remove(rehearsal.gate);
        }
        if (waiting.isEmpty() || rehearsals.size() >= AT_ONCE) {
            return false;
        }
        Gate busiest = waiting.getFirst();
        for (Gate gate : waiting) {
            busiest = gate.spent() > busiest.spent() ? gate : busiest;
        }
        return rehearsals.add(new Rehearsal(busiest));
    }
}

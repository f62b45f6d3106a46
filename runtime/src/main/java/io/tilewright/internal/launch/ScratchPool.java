package io.tilewright.internal.launch;

import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.schedule.Daemons;
import java.lang.ref.SoftReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Scratch for calls to borrow: a fixed number of places, whatever the number of threads that call. The collector may
 * take any of it, and a sweeper, which runs only while there is large scratch, drops what has gone unused.
 */
final class ScratchPool {
    private static final int PLACES = Math.max(16, 2 * Settings.PROCESSORS);
    private static final long LARGE_BYTES = 4 << 20;
    /** A call that needs less than one part in this many of a scratch does not keep it alive. */
    private static final int PARTS = 4;

    private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(3);

    // Two pools, or in time every scratch would grow to hold both a call's temporaries and a block's tiles.
    static final ScratchPool LAUNCHES = new ScratchPool(SWEEP_NANOS);
    static final ScratchPool BLOCKS = new ScratchPool(SWEEP_NANOS);

    /** How the pool holds a scratch. Each has one for life, so releasing allocates nothing. */
    static final class Entry extends SoftReference<Scratch> {
        private final AtomicBoolean borrowed = new AtomicBoolean(true);

        /** Where it was last put. It stays there while borrowed, so that a call costs one atomic step and no barrier. */
        private int place;

        // A sweep that reads a stale value is only early or late.
        private long bytes;
        private long lastNeeded = System.nanoTime();

        Entry(Scratch scratch) {
            super(scratch);
        }

        private boolean borrow() {
            return !borrowed.get() && borrowed.compareAndSet(false, true);
        }

        private boolean isLarge() {
            return bytes >= LARGE_BYTES;
        }
    }

    private final AtomicReferenceArray<@Nullable Entry> places = new AtomicReferenceArray<>(PLACES);
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private final long sweepNanos;

    ScratchPool(long sweepNanos) {
        this.sweepNanos = sweepNanos;
    }

    /** Prefers the scratch last released with the same {@code hint}, which is likely to be in this core's cache. */
    Scratch take(int hint) {
        int place = hint % PLACES;
        for (int i = 0; i < PLACES; i++, place = following(place)) {
            Entry entry = places.get(place);
            if (entry != null && entry.borrow()) {
                Scratch scratch = entry.get();
                if (scratch != null) {
                    return scratch;
                }
                places.compareAndSet(place, entry, null);
            }
        }
        return new Scratch();
    }

    void release(Scratch scratch, int hint) {
        release(scratch, scratch.cleanUp(null), hint);
    }

    /** For scratch that has been cleaned up, with what that found. */
    void release(Scratch scratch, Scratch.Usage usage, int hint) {
        Entry entry = scratch.entry;
        entry.bytes = Math.max(entry.bytes, usage.held);
        if (entry.isLarge()) {
            if (usage.needed >= entry.bytes / PARTS) {
                entry.lastNeeded = System.nanoTime();
            } else if (isStale(entry)) {
                // Here too, since the sweeper may never find the scratch of a busy caller idle.
                drop(entry);
                return;
            }
        }
        if (!entry.equals(places.get(entry.place))) {
            put(entry, hint);
        }
        entry.borrowed.setRelease(false);
        if (entry.isLarge() && !sweeping.get() && sweeping.compareAndSet(false, true)) {
            startSweeper();
        }
    }

    /** Takes an empty place, or else that of a borrowed scratch, which looks for another when it comes back. */
    private void put(Entry entry, int hint) {
        for (int round = 0; round < 2; round++) {
            int place = hint % PLACES;
            for (int i = 0; i < PLACES; i++, place = following(place)) {
                Entry other = places.get(place);
                if ((other == null || (round > 0 && other.borrowed.get()))
                        && places.compareAndSet(place, other, entry)) {
                    entry.place = place;
                    return;
                }
            }
        }
    }

    private void drop(Entry borrowed) {
        places.compareAndSet(borrowed.place, borrowed, null);
        borrowed.clear();
    }

    private void startSweeper() {
        if (!Daemons.start("tilewright-sweeper", this::sweepUntilNothingIsLarge)) {
            sweeping.set(false);
        }
    }

    private void sweepUntilNothingIsLarge() {
        do {
            LockSupport.parkNanos(sweepNanos);
            Thread.interrupted();
            // Before the sweep, so that scratch released behind it starts another sweeper.
            sweeping.set(false);
        } while (sweep() && sweeping.compareAndSet(false, true));
    }

    /** True if large scratch remains. */
    private boolean sweep() {
        boolean remains = false;
        for (int place = 0; place < PLACES; place++) {
            Entry entry = places.get(place);
            if (entry == null || !entry.isLarge()) {
                continue;
            }
            if (isStale(entry) && entry.borrow()) {
                drop(entry);
            } else {
                remains = true;
            }
        }
        return remains;
    }

    private boolean isStale(Entry entry) {
        return System.nanoTime() - entry.lastNeeded >= sweepNanos;
    }

    private static int following(int place) {
        return place + 1 == PLACES ? 0 : place + 1;
    }
}

package io.tilewright.internal.trace;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.platform.LaunchedRank;
import io.tilewright.internal.platform.Platform;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Starts the spans of the timeline file and of JFR. While neither records, each method returns one shared span that
 * does nothing, so callers need no test of their own unless an argument is costly to make.
 */
public final class Trace {
    /** The rank of a thread that is not one. */
    public static final int NO_RANK = LaunchedRank.NONE;

    private static final boolean HAS_JFR = Platform.hasModule("jdk.jfr");
    private static final ThreadLocal<Integer> THREAD_RANK = new ThreadLocal<>();
    private static final Set<String> SLOW_PATHS = Collections.synchronizedSet(new HashSet<>());
    private static final int PROCESS_RANK;
    private static final @Nullable Timeline TIMELINE;
    private static final @Nullable String PROBLEM;

    static {
        String file = System.getProperty("tilewright.trace");
        PROCESS_RANK = file == null ? NO_RANK : LaunchedRank.of(System.getenv());
        Timeline timeline = null;
        String problem = null;
        if (file != null) {
            try {
                timeline = Timeline.openUntilExit(Timeline.fileOfRank(file, PROCESS_RANK));
            } catch (IOException e) {
                problem = "the system property tilewright.trace is '" + file + "', which cannot be written: "
                        + e.getMessage();
            }
        }
        TIMELINE = timeline;
        PROBLEM = problem;
    }

    private Trace() {}

    /** Fails if a timeline was asked for and its file cannot be written. */
    public static void requireValid() {
        if (PROBLEM != null) {
            throw Fault.at(null, PROBLEM);
        }
    }

    /** Whether a timeline is being written; a constant to the JIT compiler. */
    public static boolean isOn() {
        return TIMELINE != null;
    }

    /** Files what the current thread does from now on under a rank of the world, or under none for {@link #NO_RANK}. */
    public static void labelRank(int rank) {
        if (TIMELINE == null) {
            return;
        }
        if (rank == NO_RANK) {
            THREAD_RANK.remove();
        } else {
            THREAD_RANK.set(rank);
        }
    }

    /** The current thread's label, for a thread that works on its behalf to take over. */
    public static int rank() {
        Integer rank = TIMELINE == null ? null : THREAD_RANK.get();
        return rank == null ? PROCESS_RANK : rank;
    }

    /** A call of a compiled kernel. */
    public static Span kernel(String name) {
        Span recorded = isRecorderUp() ? FlightEvents.launch(name) : Span.NONE;
        return TIMELINE == null ? recorded : new TimelineSpan(TIMELINE, "kernel", name, recorded);
    }

    /** One block of the grid at {@code place}. */
    public static Span block(String place, int first, int second, int third) {
        return TIMELINE == null
                ? Span.NONE
                : new TimelineSpan(TIMELINE, "block", place, Span.NONE)
                        .with("block", first + ", " + second + ", " + third);
    }

    /** A stretch in which a stage runs without waiting. */
    public static Span stage(String name) {
        return TIMELINE == null ? Span.NONE : new TimelineSpan(TIMELINE, "stage", name, Span.NONE);
    }

    /** A stage's wait on a FIFO, during which other stages may run on its thread. */
    public static Span stall(String stage, String wait) {
        return TIMELINE == null
                ? Span.NONE
                : new TimelineSpan(TIMELINE, "stall", stage + " " + wait, Span.NONE).onOwnTrack();
    }

    /** A collective call by {@code rank} of a communicator of {@code size}. It must end on this thread. */
    public static Span collective(String name, int rank, int size, long bytes) {
        Span recorded = isRecorderUp() ? FlightEvents.collective(name, rank, size, bytes) : Span.NONE;
        return TIMELINE == null
                ? recorded
                : new TimelineSpan(TIMELINE, "collective", name, recorded)
                        .with("rank", rank)
                        .with("size", size)
                        .with("bytes", bytes);
    }

    /** Data in flight to or from {@code peer}. It may overlap other spans, and may end on any thread. */
    public static Span transfer(String name, int peer, long bytes) {
        return TIMELINE == null
                ? Span.NONE
                : new TimelineSpan(TIMELINE, "transfer", name, Span.NONE)
                        .with("peer", peer)
                        .with("bytes", bytes)
                        .onOwnTrack();
    }

    /** Marks the first time that the line at {@code place} takes a slow path for this cause. */
    public static void slowPath(@Nullable String place, String cause) {
        if (TIMELINE != null && place != null && SLOW_PATHS.add(place + cause)) {
            new TimelineSpan(TIMELINE, "slow", place, Span.NONE)
                    .with("cause", cause)
                    .end();
        }
    }

    /** Writes out what has ended so far, for a process that is about to die without running its shutdown hooks. */
    public static void flush() {
        if (TIMELINE != null) {
            TIMELINE.flush();
        }
    }

    /** Loading an event class would load much of JFR, so that waits until somebody has started it. */
    private static boolean isRecorderUp() {
        return HAS_JFR && FlightRecorder.isInitialized();
    }
}

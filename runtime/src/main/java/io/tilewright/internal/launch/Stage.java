package io.tilewright.internal.launch;

import io.tilewright.internal.fifo.Channel;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import org.jspecify.annotations.Nullable;

/** A stage of a {@code concurrently}, as a state machine that returns where it would have to wait. */
public abstract class Stage extends Frame {
    /** Where {@link #resume()} carries on; 0 at each start. */
    protected int state;

    /** The thread that is parked until this stage can run. */
    volatile @Nullable Thread sleeper;

    private final String name;
    private final String place;
    private boolean ended;
    private @Nullable Channel awaited;
    private boolean awaitsRoom;
    private String waitPlace = "";
    private Span stall = Span.NONE;

    /** The stage takes its scratch after what {@code parent} has taken. */
    protected Stage(Frame parent, String name, String place) {
        super(parent);
        this.name = name;
        this.place = place;
    }

    /** Runs until the stage has ended (true), or {@link #reserve} or {@link #ready} has said no (false). */
    protected abstract boolean resume();

    /** Whether a tile can be pushed now. If not, the stage is resumed when it can. */
    protected final boolean reserve(Channel channel, String at) {
        return channel.hasRoom() || waitFor(channel, true, at);
    }

    /** Whether a tile can be popped now. If not, the stage is resumed when it can. */
    protected final boolean ready(Channel channel, String at) {
        return channel.hasTile() || waitFor(channel, false, at);
    }

    final void restart() {
        state = 0;
        ended = false;
        awaited = null;
    }

    final boolean hasEnded() {
        return ended;
    }

    /** Exact for the stage's thread, and for any other while that one sleeps. */
    final boolean canRun() {
        Channel channel = awaited;
        return !ended && (channel == null || (awaitsRoom ? channel.hasRoom() : channel.hasTile()));
    }

    final void advance() {
        endStall();
        awaited = null;
        Span span = Trace.stage(name);
        try {
            ended = resume();
        } finally {
            span.end();
        }
        if (Trace.isOn() && awaited != null) {
            stall = Trace.stall(name, verb() + awaited.title());
        }
    }

    final void endStall() {
        stall.end();
        stall = Span.NONE;
    }

    /** The stage's line in the report of a deadlock. */
    final String status() {
        String stage = "stage '" + name + "' (" + place + ") ";
        return awaited == null ? stage + "has ended" : stage + verb() + awaited.describe() + " at " + waitPlace;
    }

    private String verb() {
        return awaitsRoom ? "waits to push to " : "waits to pop from ";
    }

    private boolean waitFor(Channel channel, boolean room, String at) {
        awaited = channel;
        awaitsRoom = room;
        waitPlace = at;
        return false;
    }
}

package io.tilewright.internal.fifo;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.tile.Rearrange;
import io.tilewright.internal.tile.TileBuffer;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A FIFO of compiled code, or one lane of it. Nothing here waits: a stage asks {@link #hasRoom()} or {@link #hasTile()}
 * first, and gives way if the answer is no. Each end of each lane belongs to one thread at a time.
 */
public final class Channel {
    /** How a tile pushed to the whole reaches the lanes. */
    public enum Kind {
        PLAIN,
        ROWS,
        COLS,
        FAN_OUT
    }

    private static final Channel[] NO_LANES = {};
    private static final int WHOLE = -1;

    private final String name;
    private final int laneIndex;
    private final String place;
    private final Kind kind;
    private final Ring[] rings;
    private final Channel[] lanes;
    private @Nullable Runnable listener;

    /** A FIFO made at {@code place}, with {@code slots} buffers from {@code buffers} for each lane. */
    public Channel(String name, int slots, Kind kind, int laneCount, String place, Supplier<TileBuffer> buffers) {
        if (slots < 1 || laneCount < 1 || (kind == Kind.PLAIN && laneCount != 1)) {
            throw Fault.at(place, "FIFO '" + name + "' cannot have " + slots + " slots and " + laneCount + " lanes");
        }
        this.name = name;
        this.place = place;
        this.kind = kind;
        laneIndex = WHOLE;
        rings = new Ring[laneCount];
        lanes = kind == Kind.PLAIN ? NO_LANES : new Channel[laneCount];
        for (int i = 0; i < rings.length; i++) {
            rings[i] = new Ring(slots, buffers);
        }
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = new Channel(name, i, place, rings[i]);
        }
    }

    private Channel(String name, int laneIndex, String place, Ring ring) {
        this.name = name;
        this.laneIndex = laneIndex;
        this.place = place;
        kind = Kind.PLAIN;
        rings = new Ring[] {ring};
        lanes = NO_LANES;
    }

    public Channel lane(int index) {
        if (index < 0 || index >= lanes.length) {
            throw Fault.at(place, title() + " has " + lanes.length + " lanes, so there is no lane " + index);
        }
        return lanes[index];
    }

    /** Whether every lane has a free slot. Once true for the producer, it stays so until it pushes. */
    public boolean hasRoom() {
        for (Ring ring : rings) {
            if (ring.fill() >= ring.capacity()) {
                return false;
            }
        }
        return true;
    }

    /** Whether every lane has a tile. Once true for the consumer, it stays so until it frees a slot. */
    public boolean hasTile() {
        for (Ring ring : rings) {
            if (ring.fill() <= 0) {
                return false;
            }
        }
        return true;
    }

    /** Pushes a tile that is not needed again, taking its storage. The producer, given room. */
    public void push(TileBuffer tile, @Nullable String at) {
        if (kind == Kind.ROWS || kind == Kind.COLS) {
            pushCopy(tile, at);
            return;
        }
        int last = rings.length - 1;
        for (int lane = 0; lane < last; lane++) {
            rings[lane].back().copy(tile, at);
        }
        tile.detach(at);
        DType type = tile.type();
        rings[last].back().swap(tile);
        tile.holding(type);
        publish();
    }

    /** Pushes a tile and leaves it as it is. The producer, given room. */
    public void pushCopy(TileBuffer tile, @Nullable String at) {
        int count = rings.length;
        for (int lane = 0; lane < count; lane++) {
            TileBuffer slot = rings[lane].back();
            if (kind == Kind.ROWS) {
                int first = Ranges.partOffset(tile.rows, lane, count, at);
                Rearrange.slice(slot, tile, first, Ranges.partSize(tile.rows, lane, count, at), 0, tile.cols, at);
            } else if (kind == Kind.COLS) {
                int first = Ranges.partOffset(tile.cols, lane, count, at);
                Rearrange.slice(slot, tile, 0, tile.rows, first, Ranges.partSize(tile.cols, lane, count, at), at);
            } else {
                slot.copy(tile, at);
            }
        }
        publish();
    }

    /** Moves the oldest tile into {@code into}; {@link #free()} must follow. The consumer, given a tile. */
    public void pop(TileBuffer into, @Nullable String at) {
        if (kind == Kind.FAN_OUT) {
            throw Fault.at(at, title() + " is a fan-out, so it can be popped only by lane");
        }
        if (rings.length == 1) {
            // Cleared, so that the producer is not handed a borrowed tensor.
            into.clear();
            into.swap(rings[0].front());
        } else {
            join(into, at);
        }
    }

    /** Frees the slots of the tile just popped. The consumer. */
    public void free() {
        for (Ring ring : rings) {
            ring.free();
        }
        changed();
    }

    /** Empties the FIFO for a run in which {@code listener} hears of each push and free. Only while no stage runs. */
    public void open(@Nullable Runnable listener) {
        this.listener = listener;
        for (Channel lane : lanes) {
            lane.listener = listener;
        }
        for (Ring ring : rings) {
            ring.empty();
        }
    }

    /** Fails if a tile was pushed and never popped. Only after every stage has ended. */
    public void requireDrained() {
        for (Ring ring : rings) {
            if (ring.fill() != 0) {
                throw Fault.at(
                        place, "the stages ended with tiles left in " + describe() + "; pop as many as are pushed");
            }
        }
    }

    /** Like {@code FIFO 'products'}. */
    public String title() {
        return (laneIndex == WHOLE ? "" : "lane " + laneIndex + " of ") + "FIFO '" + name + "'";
    }

    /** The title, where the FIFO was made, and its fill. */
    public String describe() {
        StringJoiner fills = new StringJoiner(", ");
        for (int i = 0; i < rings.length; i++) {
            String lane = lanes.length == 0 ? "" : "lane " + i + ": ";
            fills.add(lane + rings[i].fill() + " of " + rings[i].capacity() + " slots full");
        }
        return title() + " (made at " + place + "; " + fills + ")";
    }

    private void join(TileBuffer into, @Nullable String at) {
        boolean byRows = kind == Kind.ROWS;
        TileBuffer first = rings[0].front();
        long length = 0;
        for (Ring ring : rings) {
            TileBuffer part = ring.front();
            if (byRows) {
                Ranges.same(first.cols, part.cols, "the column counts of the lanes' tiles", at);
            } else {
                Ranges.same(first.rows, part.rows, "the row counts of the lanes' tiles", at);
            }
            length += byRows ? part.rows : part.cols;
        }
        if (length > Integer.MAX_VALUE) {
            throw Fault.at(at, "the lanes' tiles join to a length of " + length + ", which overflows an int");
        }
        into.allocate(byRows ? (int) length : first.rows, byRows ? first.cols : (int) length, at);
        int start = 0;
        for (Ring ring : rings) {
            TileBuffer part = ring.front();
            if (byRows) {
                System.arraycopy(part.data, part.offset, into.data, into.at(start), part.rows * part.cols);
                start += part.rows;
            } else if (part.cols > 0) {
                for (int row = 0; row < part.rows; row++) {
                    System.arraycopy(part.data, part.at(row), into.data, into.at(row) + start, part.cols);
                }
                start += part.cols;
            }
        }
    }

    private void publish() {
        for (Ring ring : rings) {
            ring.publish();
        }
        changed();
    }

    private void changed() {
        if (listener != null) {
            listener.run();
        }
    }
}

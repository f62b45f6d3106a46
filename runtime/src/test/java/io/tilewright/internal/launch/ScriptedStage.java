package io.tilewright.internal.launch;

import io.tilewright.internal.fifo.Channel;
import io.tilewright.internal.tile.TileBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A stage that takes a list of steps, one for each state, on one tile. */
final class ScriptedStage extends Stage {
    static final String PUSH_PLACE = "Test.java:11";
    static final String POP_PLACE = "Test.java:12";

    private final TileBuffer tile = floatTile();
    private final List<BooleanSupplier> steps = new ArrayList<>();

    ScriptedStage(Frame parent, String name) {
        super(parent, name, "Test.java:" + name.length());
    }

    ScriptedStage then(Consumer<TileBuffer> action) {
        return when(() -> true, () -> action.accept(tile));
    }

    ScriptedStage push(Channel channel) {
        return when(() -> reserve(channel, PUSH_PLACE), () -> channel.push(tile, PUSH_PLACE));
    }

    ScriptedStage pushCopy(Channel channel) {
        return when(() -> reserve(channel, PUSH_PLACE), () -> channel.pushCopy(tile, PUSH_PLACE));
    }

    /** Pushes a tile whose elements count up from {@code first}. */
    ScriptedStage push(Channel channel, int rows, int cols, int first) {
        return then(next -> {
                    next.allocate(rows, cols, null);
                    for (int i = 0; i < rows * cols; i++) {
                        ((float[]) next.data)[i] = (float) (first + i);
                    }
                })
                .push(channel);
    }

    ScriptedStage pop(Channel channel) {
        return when(() -> ready(channel, POP_PLACE), () -> {
            channel.pop(tile, POP_PLACE);
            channel.free();
        });
    }

    /** Pops a tile and adds it to {@code seen}, like {@code 2x1: 5 6}. */
    ScriptedStage pop(Channel channel, List<String> seen) {
        return pop(channel).then(popped -> seen.add(text(popped)));
    }

    @Override
    protected boolean resume() {
        for (; state < steps.size(); state++) {
            if (!steps.get(state).getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    private ScriptedStage when(BooleanSupplier possible, Runnable action) {
        steps.add(() -> {
            if (!possible.getAsBoolean()) {
                return false;
            }
            action.run();
            return true;
        });
        return this;
    }

    private static String text(TileBuffer tile) {
        StringBuilder text = new StringBuilder(tile.rows + "x" + tile.cols + ":");
        for (int i = 0; i < tile.rows * tile.cols; i++) {
            text.append(' ').append((int) ((float[]) tile.data)[tile.at(i / tile.cols) + i % tile.cols]);
        }
        return text.toString();
    }
}

package io.tilewright.internal.plain;

import static java.util.stream.Collectors.joining;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Ranges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tiles in one FIFO during one plain run of a {@code concurrently}. Only the stage whose turn it is calls it. */
final class FifoQueues {
    private final FifoPlan plan;
    private final Map<Integer, Lane> lanes = new TreeMap<>();
    private @Nullable TileShape firstPushed;
    private @Nullable ValueType carried;

    FifoQueues(FifoPlan plan) {
        this.plan = plan;
    }

    /** Pushes to the given lanes: all of them, for the whole FIFO, or one. */
    void push(PlainStage stage, Extent indices, PlainTile tile) {
        requireType(tile.type());
        requireKinds(tile.shape());
        List<Lane> targets = lanes(indices);
        for (Lane lane : targets) {
            lane.producer = claim(lane, lane.producer, stage, "push to");
        }
        stage.await(
                () -> targets.stream().allMatch(lane -> lane.tiles.size() < plan.slots()),
                () -> "push to " + describe(targets));
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).tiles.add(part(tile, i, targets.size()));
        }
    }

    PlainTile pop(PlainStage stage, Extent indices, ValueType wanted) {
        requireType(wanted);
        List<Lane> sources = lanes(indices);
        for (Lane lane : sources) {
            lane.consumer = claim(lane, lane.consumer, stage, "pop from");
        }
        stage.await(
                () -> sources.stream().noneMatch(lane -> lane.tiles.isEmpty()), () -> "pop from " + describe(sources));
        List<PlainTile> parts = new ArrayList<>();
        for (Lane lane : sources) {
            parts.add(lane.tiles.remove());
        }
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        return plan.kind() == FifoPlan.Kind.ROWS
                ? stack(parts, "column")
                : stack(parts.stream().map(PlainTile::transpose).toList(), "row")
                        .transpose();
    }

    void requireEmpty() {
        List<Lane> filled =
                lanes.values().stream().filter(lane -> !lane.tiles.isEmpty()).toList();
        if (!filled.isEmpty()) {
            throw Fault.at(
                    plan.place(),
                    "the stages ended with tiles left in " + describe(filled) + "; pop as many as are pushed");
        }
    }

    private List<Lane> lanes(Extent indices) {
        return IntStream.range(indices.start(), indices.start() + indices.size())
                .mapToObj(index -> lanes.computeIfAbsent(index, Lane::new))
                .toList();
    }

    private PlainStage claim(Lane lane, @Nullable PlainStage owner, PlainStage stage, String role) {
        if (owner != null && !owner.equals(stage)) {
            throw Fault.at(
                    null,
                    "both " + owner + " and " + stage + " " + role + " " + plan.describeLane(lane.index)
                            + ", but each end of a FIFO belongs to one stage");
        }
        return stage;
    }

    private void requireType(ValueType type) {
        if (carried != null && carried != type) {
            throw Fault.at(
                    null,
                    plan + " is used for both " + carried.className() + " and " + type.className()
                            + ", but one FIFO carries one type");
        }
        carried = type;
    }

    private void requireKinds(TileShape shape) {
        if (splitsUnitAxis(shape)) {
            throw Fault.at(null, plan + " cannot split the unit axis of a tile of " + shape);
        }
        if (firstPushed == null) {
            firstPushed = shape;
        }
        if (firstPushed.rows().unit() != shape.rows().unit()
                || firstPushed.cols().unit() != shape.cols().unit()) {
            throw Fault.at(
                    null,
                    "the axis kinds of the tiles pushed to " + plan + " differ: " + firstPushed + " and " + shape);
        }
    }

    private boolean splitsUnitAxis(TileShape shape) {
        return (plan.kind() == FifoPlan.Kind.ROWS && shape.rows().unit())
                || (plan.kind() == FifoPlan.Kind.COLS && shape.cols().unit());
    }

    private PlainTile part(PlainTile tile, int i, int n) {
        Extent rows = Extent.of(0, tile.shape().height());
        Extent cols = Extent.of(0, tile.shape().width());
        return switch (plan.kind()) {
            case ROWS -> tile.slice(rows.part(i, n), cols);
            case COLS -> tile.slice(rows, cols.part(i, n));
            case PLAIN, FAN_OUT -> tile;
        };
    }

    /** The parts one below another. {@code across} names their other axis as the user sees it. */
    private PlainTile stack(List<PlainTile> parts, String across) {
        Axis cols = parts.getFirst().shape().cols();
        long height = 0;
        for (PlainTile part : parts) {
            Ranges.same(cols.size(), part.shape().width(), "the " + across + " counts in the lanes of " + plan, null);
            height += part.shape().height();
        }
        if (height > Integer.MAX_VALUE) {
            throw Fault.at(
                    null, "the lanes of " + plan + " join to a length of " + height + ", which overflows an int");
        }
        TileShape shape = new TileShape(Axis.ofSize((int) height), cols);
        return new PlainTile(parts.getFirst().type(), shape, new PlainTile.Bits() {
            private int part;
            private int top;

            @Override
            public long at(int i, int j) {
                while (i - top >= parts.get(part).shape().height()) {
                    top += parts.get(part++).shape().height();
                }
                return parts.get(part).bits(i - top, j);
            }
        });
    }

    private String describe(List<Lane> shown) {
        return shown.stream()
                .map(lane -> (plan.kind() == FifoPlan.Kind.PLAIN ? "" : "lane " + lane.index + ": ") + lane.tiles.size()
                        + " of " + plan.slots() + " slots filled")
                .collect(joining(", ", plan + " (", ")"));
    }

    private static final class Lane {
        final int index;
        final Queue<PlainTile> tiles = new ArrayDeque<>();

        @Nullable
        PlainStage producer;

        @Nullable
        PlainStage consumer;

        Lane(int index) {
            this.index = index;
        }
    }
}

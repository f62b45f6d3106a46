package io.tilewright.internal.plain;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.fault.PlainScope;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The plain Java run of a {@code grid}: one block after another, with a record of what each writes. */
public final class PlainGrid {
    private static final ScopedValue<WriteLog> LOG = ScopedValue.newInstance();

    private final List<Cut> axes;
    private final Consumer<List<Extent>> body;
    private final WriteLog log = new WriteLog();

    private PlainGrid(List<Cut> axes, Consumer<List<Extent>> body) {
        this.axes = axes;
        this.body = body;
    }

    public static void run(List<Cut> axes, Consumer<List<Extent>> body) {
        if (PlainScope.isInsideBlockOrStage()) {
            throw Fault.at(
                    null,
                    PlainStage.isRunning()
                            ? "a stage cannot hold a grid; put the grid around the concurrently"
                            : "grids do not nest; give one grid up to three axes, or loop inside the block");
        }
        if (axes.stream().allMatch(axis -> axis.whole().size() > 0)) {
            PlainGrid grid = new PlainGrid(axes, body);
            ScopedValue.where(LOG, grid.log)
                    .run(() -> PlainScope.run("a block of a grid", () -> grid.runFrom(List.of())));
        }
    }

    static boolean isRunning() {
        return LOG.isBound();
    }

    /** Makes a task for another thread part of the block that this thread is in, if any. */
    static Runnable inCurrentBlock(Runnable task) {
        if (!isRunning()) {
            return task;
        }
        WriteLog log = LOG.get();
        return () -> ScopedValue.where(LOG, log).run(task);
    }

    /** Notes a write to evenly spaced elements, and fails if another block has written one of them. */
    static void wrote(Storage memory, long first, long step, long count) {
        if (isRunning()) {
            LOG.get().record(memory, first, step, count);
        }
    }

    public static void wrote(View vector, int i) {
        wrote(vector.storage(null), vector.offset() + i * vector.stride(0), 1, 1);
    }

    public static void wrote(View matrix, int i, int j) {
        wrote(matrix.storage(null), matrix.indexOf(i, j), 1, 1);
    }

    /** Notes a write to all of a view. */
    public static void wrote(View view) {
        if (!isRunning() || view.count() == 0) {
            return;
        }
        if (view.isContiguous()) {
            wrote(view.storage(null), view.offset(), 1, view.count());
        } else if (view.ndim(null) == 1) {
            wrote(view.storage(null), view.offset(), view.stride(0), view.count());
        } else {
            View part = new View();
            for (int i = 0; i < view.extent(0); i++) {
                part.select(view, 0, i, null);
                wrote(part);
            }
        }
    }

    /** Runs every block that starts with the given ranges. */
    private void runFrom(List<Extent> chosen) {
        if (chosen.size() == axes.size()) {
            if (Thread.currentThread().isInterrupted()) {
                throw Fault.at(null, "the grid was interrupted");
            }
            log.startBlock(chosen);
            body.accept(chosen);
            return;
        }
        for (Extent range : axes.get(chosen.size())) {
            List<Extent> longer = new ArrayList<>(chosen);
            longer.add(range);
            runFrom(longer);
        }
    }
}

package io.tilewright.processor.internal.inspect;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.fifo.Callees;
import io.tilewright.processor.internal.ir.fifo.FifoDeclaration;
import io.tilewright.processor.internal.ir.fifo.FifoUse;
import io.tilewright.processor.internal.ir.tile.Matmul;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws one {@code concurrently} as SVG: its stages above, its FIFOs below, and an arrow for each end between them. */
final class PipelineDrawing {
    private static final int CELL = 210;
    private static final int BOX = 186;
    private static final int STAGE_HEIGHT = 44;
    private static final int FIFO_TOP = 112;
    private static final int FIFO_HEIGHT = 58;
    private static final int SLOT = 12;
    private static final int MOST_SLOTS_DRAWN = 12;
    private static final int LONGEST_LABEL = 26;

    private final List<Op> stages;
    private final List<FifoDeclaration> fifos;
    /** One use for each end that a stage holds. */
    private final List<FifoUse> arrows = new ArrayList<>();

    private final int width;

    /** {@code concurrently} is not yet lowered. */
    PipelineDrawing(Op concurrently) {
        stages = concurrently.body().ops();
        Set<List<Object>> seen = new HashSet<>();
        for (FifoUse use : FifoUse.in(new Region(List.of(), List.of(concurrently), List.of()))) {
            if (seen.add(List.of(stageOf(use), use.end(), use.pushes()))) {
                arrows.add(use);
            }
        }
        fifos = List.copyOf(FifoUse.byFifo(arrows).keySet());
        width = CELL * Math.max(stages.size(), fifos.size());
    }

    void draw(Html html) {
        int height = (fifos.isEmpty() ? STAGE_HEIGHT : FIFO_TOP + FIFO_HEIGHT) + 4;
        html.open("svg", "width", width, "height", height, "viewBox", "0 -2 " + width + " " + height, "role", "img");
        for (int i = 0; i < stages.size(); i++) {
            Op stage = stages.get(i);
            String kind = stage.contains(op -> op.kind() instanceof Matmul.Form) ? "cube" : "vector";
            box(
                    html,
                    kind,
                    stage.location(),
                    centre(i, stages.size()),
                    0,
                    STAGE_HEIGHT,
                    Callees.stageName(stage),
                    "stage " + (i + 1) + ", " + kind);
            html.close("g");
        }
        for (int i = 0; i < fifos.size(); i++) {
            fifo(html, fifos.get(i), centre(i, fifos.size()));
        }
        arrows.forEach(use -> arrow(html, use));
        html.close("svg");
    }

    private static void fifo(Html html, FifoDeclaration fifo, int centre) {
        String lanes = switch (fifo.layout()) {
            case PLAIN -> "";
            case ROWS -> ", splitRows(" + fifo.lanes() + ")";
            case COLS -> ", splitCols(" + fifo.lanes() + ")";
            case FAN_OUT -> ", fanOut(" + fifo.lanes() + ")";
        };
        String slots = fifo.slots() + (fifo.slots() == 1 ? " slot" : " slots");
        box(html, "fifo", fifo.location(), centre, FIFO_TOP, FIFO_HEIGHT, fifo.name(), slots + lanes);
        int drawn = Math.min(fifo.slots(), MOST_SLOTS_DRAWN);
        for (int slot = 0; slot < drawn; slot++) {
            int x = centre - drawn * SLOT / 2 + slot * SLOT;
            html.element("rect", "", "class", "slot", "x", x, "y", FIFO_TOP + 41, "width", SLOT, "height", SLOT);
        }
        html.close("g");
    }

    /** Leaves its group open. */
    private static void box(
            Html html, String kind, Location at, int centre, int top, int height, String title, String detail) {
        html.open("g", "class", kind, "data-place", at.place()).element("title", at.place() + ": " + at.source());
        html.element("rect", "", "x", centre - BOX / 2, "y", top, "width", BOX, "height", height, "rx", 6);
        html.element("text", shortened(title), "class", "name", "x", centre, "y", top + 18);
        html.element("text", shortened(detail), "x", centre, "y", top + 34);
    }

    private static String shortened(String label) {
        return label.length() <= LONGEST_LABEL ? label : "..." + label.substring(label.length() - LONGEST_LABEL + 3);
    }

    private void arrow(Html html, FifoUse use) {
        int atStage = centre(stageOf(use), stages.size())
                + port(use, other -> stageOf(other) == stageOf(use), other -> fifos.indexOf(other.fifo()));
        int atFifo = centre(fifos.indexOf(use.fifo()), fifos.size())
                + port(use, other -> other.fifo().equals(use.fifo()), PipelineDrawing::stageOf);
        int middle = (STAGE_HEIGHT + FIFO_TOP) / 2;
        String curve =
                path("M", atStage, STAGE_HEIGHT, "v8 C", atStage, middle, atFifo, middle, atFifo, FIFO_TOP - 8, "v8");
        String head = use.pushes()
                ? path("M", atFifo, FIFO_TOP, "l-4 -8 h8 z")
                : path("M", atStage, STAGE_HEIGHT, "l-4 8 h8 z");
        String verb = use.pushes() ? "push" : "pop";
        html.open("g", "class", verb, "data-place", use.location().place());
        html.element("title", use.end() + "." + verb + " at " + use.location().place());
        html.element("path", "", "class", "curve", "d", curve).element("path", "", "class", "head", "d", head);
        if (!use.end().isWhole()) {
            html.element("text", String.valueOf(use.end().lane()), "x", atFifo + 10, "y", FIFO_TOP - 3);
        }
        html.close("g");
    }

    private static String path(Object... parts) {
        return Stream.of(parts).map(String::valueOf).collect(Collectors.joining(" "));
    }

    /** How far from a box's centre an arrow meets it. Arrows keep the order of their far ends, so that few cross. */
    private int port(FifoUse use, Predicate<FifoUse> sameBox, Function<FifoUse, Integer> farEnd) {
        List<FifoUse> here = arrows.stream()
                .filter(sameBox)
                .sorted(Comparator.comparing(farEnd))
                .toList();
        return BOX * (here.indexOf(use) + 1) / (here.size() + 1) - BOX / 2;
    }

    private int centre(int index, int count) {
        return width * (2 * index + 1) / (2 * count);
    }

    private static int stageOf(FifoUse use) {
        return Objects.requireNonNull(use.stage()).number() - 1;
    }
}

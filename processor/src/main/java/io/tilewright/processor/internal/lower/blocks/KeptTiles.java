package io.tilewright.processor.internal.lower.blocks;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import io.tilewright.processor.internal.ir.tile.Load;
import io.tilewright.processor.internal.ir.tile.Matmul;
import io.tilewright.processor.internal.ir.tile.Store;
import io.tilewright.processor.internal.ir.tile.TileOperation;
import io.tilewright.processor.internal.ir.tile.Transpose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Foresees, before fusion, which tiles one loop will leave in memory for another, and for how long. */
final class KeptTiles {
    private final Map<Value, Op> definitions;
    private final Map<Value, List<Op>> users = new HashMap<>();
    private final Map<Value, Integer> births = new HashMap<>();
    private final Map<Value, Integer> deaths = new HashMap<>();
    private int clock;

    KeptTiles(Region body) {
        definitions = body.definitions();
        body.walk(op -> {
            clock++;
            op.results().forEach(result -> births.put(result, clock));
            op.regions().forEach(region -> region.params().forEach(param -> births.put(param, clock)));
            for (Value operand : op.operands()) {
                deaths.put(operand, clock);
                users.computeIfAbsent(operand, _ -> new ArrayList<>()).add(op);
            }
        });
    }

    /** The most bytes that tiles of one shape take at once, for each of its elements. */
    double peakBytesPerElement(List<Value> alike) {
        List<Value> kept = alike.stream().filter(this::isKept).toList();
        int peak = 0;
        for (Value tile : kept) {
            int now = births.getOrDefault(tile, 0);
            int live = kept.stream()
                    .filter(other -> births.getOrDefault(other, 0) <= now && now < deaths.getOrDefault(other, 0))
                    .mapToInt(KeptTiles::bytes)
                    .sum();
            // A loop that reads these writes one more.
            peak = Math.max(peak, live + bytes(tile));
        }
        return peak;
    }

    /** Whether it is a loaded operand of products, transposed or not. */
    boolean isReadInPlace(Value tile) {
        return isLoaded(tile) && onlyMultiplied(tile);
    }

    private boolean isKept(Value tile) {
        Op source = definitions.get(tile);
        List<Op> uses = users.getOrDefault(tile, List.of());
        if (source == null) {
            return true; // A loop carries it.
        }
        if (isReadInPlace(tile) || source.kind() instanceof Control) {
            return false;
        }
        TileOperation operation = TileOperation.of(source);
        if (operation instanceof Matmul) {
            return !uses.stream().allMatch(use -> TileOperation.of(use) instanceof Store);
        }
        return uses.size() > 1
                || operation instanceof Transpose
                || uses.stream().anyMatch(use -> use.kind() instanceof FifoOp || use.kind() instanceof Matmul.Form);
    }

    private boolean isLoaded(Value tile) {
        Op source = definitions.get(tile);
        TileOperation operation = source == null ? null : TileOperation.of(source);
        return operation instanceof Load
                || (operation instanceof Transpose
                        && isLoaded(operation.operands().getFirst()));
    }

    private boolean onlyMultiplied(Value tile) {
        return users.getOrDefault(tile, List.of()).stream()
                .allMatch(use -> use.kind() instanceof Matmul.Form
                        || (TileOperation.of(use) instanceof Transpose && onlyMultiplied(use.result())));
    }

    private static int bytes(Value tile) {
        return tile.element().scalar() == Scalar.DOUBLE ? Double.BYTES : Float.BYTES;
    }
}

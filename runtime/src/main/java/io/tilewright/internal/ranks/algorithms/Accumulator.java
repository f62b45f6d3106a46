package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.memory.Planes;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.ranks.transport.ElementRun;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The running result of a reduction, in the type that it is computed in: f32 for the half types, which are so rounded
 * once, and int for the byte types, which wrap. One thread uses it at a time.
 */
final class Accumulator {
    private final GrowingBuffer totals = GrowingBuffer.onHeap();
    private final GrowingBuffer terms = GrowingBuffer.onHeap();
    private final GrowingBuffer narrow = GrowingBuffer.onHeap();
    private ReduceOp reduction = ReduceOp.SUM;
    private DType type = DType.F32;
    private int count;
    private int added;

    void begin(DType elementType, ReduceOp how, int length) {
        if (type != elementType || reduction != how) {
            type = elementType;
            reduction = how;
        }
        count = length;
        added = 0;
    }

    /** Folds in the next term: the elements of {@code source} from {@code start} on. */
    void add(ElementRun source, long start, @Nullable String at) {
        DType wide = wideType();
        Storage total = totals.take(wide, count, at);
        Storage term = added == 0 ? total : terms.take(wide, count, at);
        if (wide == type) {
            source.copyTo(start, term.segment(), 0, count);
        } else {
            Storage raw = narrow.take(type, count, at);
            source.copyTo(start, raw.segment(), 0, count);
            convert(raw, term);
        }
        if (added++ > 0) {
            FoldLoops.combine(reduction, array(total), array(term), count);
        }
    }

    /** Ends the reduction, and makes {@code into} its result, which is valid until the next one begins. */
    void finish(ElementRun into, @Nullable String at) {
        Storage total = totals.take(wideType(), count, at);
        if (reduction == ReduceOp.AVG) {
            divide(array(total));
        }
        if (total.type() == type) {
            into.set(total, 0, count);
        } else {
            Storage raw = narrow.take(type, count, at);
            if (array(total) instanceof int[] ints) {
                FoldLoops.wrapToBytes(ints, (byte[]) array(raw), count);
            } else {
                convert(total, raw);
            }
            into.set(raw, 0, count);
        }
    }

    private void divide(Object total) {
        if (total instanceof float[] floats) {
            FoldLoops.divideF32(floats, (float) added, count);
        } else {
            FoldLoops.divideF64((double[]) total, added, count);
        }
    }

    private void convert(Storage from, Storage to) {
        Planes.copy(from, 0, count, 1, to, 0, count, 1, 1, count);
    }

    private DType wideType() {
        return switch (type) {
            case F16, BF16 -> DType.F32;
            case I8, U8 -> DType.I32;
            default -> type;
        };
    }

    private static Object array(Storage storage) {
        return Objects.requireNonNull(storage.array());
    }
}

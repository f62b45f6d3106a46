package io.tilewright.internal.ranks.algorithms;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.GrowingBuffer;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.ranks.transport.Elements;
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
    void add(Elements source, long start, @Nullable String at) {
        DType wide = wideType();
        Storage total = totals.take(wide, count, at);
        Storage term = added == 0 ? total : terms.take(wide, count, at);
        if (wide == type) {
            source.copyTo(start, term.segment(), 0, count);
        } else {
            Storage raw = narrow.take(type, count, at);
            source.copyTo(start, raw.segment(), 0, count);
            FoldLoops.widen(type, array(raw), array(term), count);
        }
        if (added++ > 0) {
            FoldLoops.combine(reduction, array(total), array(term), count);
        }
    }

    /** Ends the reduction, and makes {@code into} its result, which is valid until the next one begins. */
    void finish(Elements into, @Nullable String at) {
        Storage total = totals.take(wideType(), count, at);
        if (reduction == ReduceOp.AVG) {
            FoldLoops.divide(array(total), added, count);
        }
        if (total.type() == type) {
            into.set(total, 0, count);
        } else {
            Storage raw = narrow.take(type, count, at);
            FoldLoops.narrow(type, array(total), array(raw), count);
            into.set(raw, 0, count);
        }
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

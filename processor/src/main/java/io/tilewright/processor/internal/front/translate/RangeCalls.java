package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.scalar.RangeOp;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import java.util.List;
import java.util.regex.Pattern;

/** Ranges, blocks and assertions. */
final class RangeCalls {
    private static final Pattern QUOTABLE = Pattern.compile(".{1,40}");

    private RangeCalls() {}

    static List<Value> ofKernels(EvaluatedCall call) {
        return switch (call.name()) {
            case "range" -> {
                Value start = call.arguments().size() == 1 ? Value.ZERO : call.value(0);
                yield List.of(
                        start, call.integer(RangeOp.SIZE, start, call.flat().getLast()));
            }
            case "same" -> {
                requireSame(
                        call,
                        call.size(0),
                        call.size(1),
                        sizesOf(call.at().anchor().arguments()));
                yield call.span(0);
            }
            case "require" -> call.emit(RangeOp.REQUIRE);
            default -> throw call.unsupported();
        };
    }

    /** Quotes the arguments of {@code same} where they are short, so that its failure names them. */
    private static String sizesOf(List<String> arguments) {
        return arguments.size() == 2
                        && arguments.stream()
                                .allMatch(text -> QUOTABLE.matcher(text).matches())
                ? "the sizes of '" + arguments.getFirst() + "' and '" + arguments.getLast() + "'"
                : "the sizes given to same";
    }

    static void requireSame(EvaluatedCall call, Value first, Value second, String what) {
        call.translation().effect(RangeOp.SAME, call.at(), List.of(first, second, Value.constant(Handle.STRING, what)));
    }

    static List<Value> ofRange(EvaluatedCall call) {
        Value start = call.value(0);
        Value size = call.size(0);
        ValueNames names = call.translation().names;
        return switch (call.name()) {
            case "start" -> List.of(start);
            case "size" -> List.of(size);
            case "end" -> List.of(names.suggest(call.integer(ScalarOp.ADD, start, size), size, "End"));
            case "shift" -> List.of(call.integer(RangeOp.SHIFT, start, size, call.value(1)), size);
            case "part" -> {
                Value offset = call.integer(RangeOp.PART_OFFSET, size, call.value(1), call.value(2));
                Value partSize = call.integer(RangeOp.PART_SIZE, size, call.value(1), call.value(2));
                yield List.of(call.integer(ScalarOp.ADD, start, offset), partSize);
            }
            case "split" ->
                List.of(
                        start,
                        size,
                        call.value(1),
                        names.suggest(call.integer(RangeOp.COUNT, size, call.value(1)), size, "Blocks"));
            default -> throw call.unsupported();
        };
    }

    static List<Value> ofBlocks(EvaluatedCall call) {
        Blocks blocks = Blocks.of(call.arguments().getFirst());
        return switch (call.name()) {
            case "count" -> List.of(blocks.count());
            case "indexOf" ->
                call.emit(
                        RangeOp.INDEX_OF,
                        EvaluatedCall.join(List.of(blocks.start(), blocks.size(), blocks.blockSize()), call.span(1)));
            default -> throw call.unsupported();
        };
    }
}

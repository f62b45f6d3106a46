package io.tilewright.processor.fuzz;

import io.tilewright.DType;
import io.tilewright.Kernels;
import io.tilewright.Tensor;
import io.tilewright.internal.memory.DTypes;
import io.tilewright.processor.fuzz.Variable.Access;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Contents;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Fit;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arguments of one trial of a program: sizes, element types, layouts and contents, all drawn from a seed. */
final class Arguments {
    private static final List<Float> SPECIAL = List.of(
            0f, -0f, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1e-41f, 3e38f, 0.5f, -2.5f, 3e9f);

    /** How far apart the tensors that share memory may start. */
    private static final int ALIAS_SHIFT = 2;

    private static final int MOST_BESIDE_LONG = 9;
    private static final int BLOCK = 32;

    /** The whole memory behind each tensor, margins included, by the name of the first tensor in it. */
    final Map<String, Tensor> memories = new LinkedHashMap<>();

    private final Signature signature;
    private final Dice dice;
    private final boolean trouble;
    private final boolean plainLayouts;
    private final Map<Axis, Integer> sizes = new HashMap<>();

    Arguments(Signature signature, long seed, boolean trouble) {
        this.signature = signature;
        this.dice = new Dice(seed);
        this.trouble = trouble;
        plainLayouts = dice.percent(40);
        int extent = Signature.LEAST_EXTENT;
        for (Variable parameter : signature.direct()) {
            if (parameter instanceof Axis axis && axis.parent() != null) {
                sizes.put(axis, signature.hasLongRange() ? dice.between(1, MOST_BESIDE_LONG) : anySize());
                extent = Math.max(extent, sizes.get(axis));
            }
        }
        sizes.put(Signature.ALL, extent);
        sizes.put(
                Signature.LONG,
                dice.percent(15) ? Signature.MOST_LENGTH - dice.below(100) : Signature.LEAST_LENGTH + dice.below(100));
    }

    Object make(Variable parameter) {
        return switch (parameter) {
            case Axis axis -> Kernels.range(sizes.get(axis));
            case TensorVariable tensor -> tensor(tensor);
            case Variable.Opaque _ -> trouble ? 1 : 0;
            default -> scalar(parameter.type());
        };
    }

    private int anySize() {
        return dice.choose(
                Dice.option(2, () -> dice.between(0, 1)),
                Dice.option(9, () -> dice.between(2, 20)),
                Dice.option(2, () -> dice.pick(List.of(8, 16, 32))),
                Dice.option(2, () -> dice.between(21, 40)),
                Dice.option(1, () -> dice.between(63, Signature.MOST_EXTENT)));
    }

    private Object scalar(String type) {
        return switch (type) {
            case "int" -> dice.between(-5, 9);
            case "long" -> (long) dice.between(-5, 9) << (dice.below(2) * 31);
            case "float" -> (float) dice.gaussian();
            case "double" -> 3 * dice.gaussian();
            default -> dice.percent(50);
        };
    }

    private Tensor tensor(TensorVariable parameter) {
        int slack = parameter.fit() == Fit.SLACK ? Signature.SLACK : 0;
        int rows = sizes.get(parameter.shape().rows()) + slack;
        int cols = parameter.vector() ? 1 : sizes.get(parameter.shape().cols()) + slack;
        boolean packed = parameter.access() == Access.PACKED;
        if (packed && parameter.fit() == Fit.SLACK && dice.percent(70)) {
            return quantized(Math.ceilDiv(rows, BLOCK) * BLOCK, parameter.bound() == Value.ANY);
        }
        Tensor matrix =
                isAliased(parameter) ? inSharedMemory(parameter, rows, cols) : inOwnMemory(parameter, rows, cols);
        if (parameter.vector()) {
            return matrix.select(1, 0);
        }
        return packed ? matrix.packed(DType.valueOf(dice.word("F32 F32 F16 BF16 I8"))) : matrix;
    }

    /** A square of blocks that run either way, or are packed. Without fractions, its elements are from -8 to 7. */
    private Tensor quantized(int side, boolean fractions) {
        DType type = dice.pick(List.of(DType.Q8_0, DType.Q4_0));
        ByteBuffer bytes = ByteBuffer.allocate((int) DTypes.bytes(type, (long) side * side))
                .order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            bytes.putShort(Float.floatToFloat16(fractions ? (float) dice.gaussian() : 1));
            for (int i = type == DType.Q8_0 ? BLOCK : BLOCK / 2; i > 0; i--) {
                bytes.put((byte) (fractions || type == DType.Q4_0 ? dice.below(256) : dice.between(-8, 7)));
            }
        }
        Tensor blocks = Tensor.wrap(bytes.array(), type, side, side);
        return dice.pick(List.of(blocks, blocks.transpose(), blocks.transpose().packed(type)));
    }

    private boolean isAliased(TensorVariable tensor) {
        return signature.parameters().stream()
                .anyMatch(v -> v instanceof TensorVariable other
                        && !other.equals(tensor)
                        && other.contents().overlaps(tensor.contents()));
    }

    private Tensor inSharedMemory(TensorVariable parameter, int rows, int cols) {
        int side = sizes.get(Signature.ALL) + Signature.SLACK + ALIAS_SHIFT;
        Tensor square = memories.computeIfAbsent(label(parameter), _ -> filled(parameter.contents(), side * side))
                .reshape(side, side);
        int shift = dice.percent(40) ? 0 : ALIAS_SHIFT;
        return window(
                dice.percent(25) ? square.transpose() : square,
                dice.between(0, shift),
                rows,
                dice.between(0, shift),
                cols);
    }

    private Tensor inOwnMemory(TensorVariable parameter, int rows, int cols) {
        boolean transposed = !plainLayouts && dice.percent(25);
        int step = !plainLayouts && dice.percent(15) ? 2 : 1;
        int rowMargin = dice.below(2);
        int colMargin = dice.percent(60) ? 0 : dice.between(1, 2);
        int height = rows + 2 * rowMargin;
        int width = cols + 2 * colMargin;
        Tensor memory = filled(parameter.contents(), height * width * step);
        memories.put(label(parameter), memory);
        Tensor matrix = transposed
                ? memory.reshape(width, height, step).select(2, 0).transpose()
                : memory.reshape(height, width, step).select(2, 0);
        return window(matrix, rowMargin, rows, colMargin, cols);
    }

    private static String label(TensorVariable tensor) {
        return tensor.contents().memory().iterator().next();
    }

    private static Tensor window(Tensor matrix, int row, int rows, int col, int cols) {
        return matrix.slice(0, Kernels.range(row, row + rows)).slice(1, Kernels.range(col, col + cols));
    }

    private Tensor filled(Contents contents, int count) {
        DType type = switch (contents.elements()) {
            case FLOATS ->
                plainLayouts || dice.percent(60)
                        ? DType.F32
                        : dice.pick(List.of(DType.F16, DType.BF16, DType.I8, DType.U8));
            case INTS -> plainLayouts || dice.percent(60) ? DType.I32 : dice.pick(List.of(DType.I8, DType.U8));
            case COUNTS -> DType.I32;
            case LONGS -> DType.I64;
            case DOUBLES -> DType.F64;
        };
        boolean fractions = contents.bound() == Value.ANY;
        int specials = fractions && dice.percent(30) ? 4 : 0;
        double spread = contents.elements() == Elements.INTS && dice.percent(40) ? 1e9 : 4;
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            if (dice.percent(specials)) {
                values[i] = dice.pick(SPECIAL);
            } else {
                values[i] = fractions ? spread * dice.gaussian() : dice.between(-8, 8);
            }
        }
        Tensor memory = !plainLayouts && dice.percent(25)
                ? Tensor.wrap(Arena.ofAuto().allocate(DTypes.bytes(type, count), Long.BYTES), type, count)
                : Tensor.zeros(type, count);
        memory.copyFrom(Tensor.wrap(values));
        return memory;
    }
}

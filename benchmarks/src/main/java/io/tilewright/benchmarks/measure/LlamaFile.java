package io.tilewright.benchmarks.measure;

import static io.tilewright.Kernels.range;
import static io.tilewright.benchmarks.measure.Llama.HEAD_WIDTH;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.measure.Llama.Attention;
import io.tilewright.benchmarks.measure.Llama.Layer;
import io.tilewright.benchmarks.measure.Llama.Mlp;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Random weights for a decoder, mapped from a temporary file. The table of words also serves as the output head. */
final class LlamaFile implements AutoCloseable {
    private static final int BLOCK = 32;
    private static final int ROWS_AT_ONCE = 256;

    /** The heads share {@code groups} heads of keys and values. */
    record Shape(int layers, int heads, int groups, int mlp, int words) {
        int width() {
            return heads * HEAD_WIDTH;
        }
    }

    final Shape shape;
    final Tensor words;
    final Tensor gain;
    private final DType type;
    private final List<Layer> layers = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);

    @SuppressWarnings("MustBeClosedChecker") // close() closes it.
    private final Arena arena = Arena.ofShared();

    private long bytes;

    LlamaFile(Shape shape, DType type) throws IOException {
        this.shape = shape;
        this.type = type;
        int width = shape.width();
        int shared = shape.groups() * HEAD_WIDTH;
        gain = Tensor.zeros(width);
        gain.fill(1);
        try (FileChannel file =
                FileChannel.open(Files.createTempFile("decoder", ".weights"), READ, WRITE, DELETE_ON_CLOSE)) {
            words = append(file, shape.words(), width);
            for (int layer = 0; layer < shape.layers(); layer++) {
                layers.add(new Layer(
                        new Attention(
                                gain,
                                append(file, width, width),
                                append(file, shared, width),
                                append(file, shared, width),
                                append(file, width, width)),
                        new Mlp(
                                gain,
                                append(file, shape.mlp(), width),
                                append(file, shape.mlp(), width),
                                append(file, width, shape.mlp()))));
            }
        }
    }

    long bytes() {
        return bytes;
    }

    /** Views of one rank's share of every layer: whole groups of heads, and whole blocks of the MLP's columns. */
    List<Layer> shard(int rank, int ranks) {
        Range groups = range(shape.groups()).part(rank, ranks);
        Range shared = times(groups, HEAD_WIDTH);
        Range heads = times(shared, shape.heads() / shape.groups());
        Range columns = times(range(shape.mlp() / BLOCK).part(rank, ranks), BLOCK);
        return layers.stream()
                .map(layer -> new Layer(shard(layer.attention(), heads, shared), shard(layer.mlp(), columns)))
                .toList();
    }

    @Override
    public void close() {
        arena.close();
    }

    private static Attention shard(Attention all, Range heads, Range shared) {
        return new Attention(
                all.gain(),
                all.query().slice(0, heads),
                all.key().slice(0, shared),
                all.value().slice(0, shared),
                all.mix().slice(1, heads));
    }

    private static Mlp shard(Mlp all, Range columns) {
        return new Mlp(
                all.gain(),
                all.gate().slice(0, columns),
                all.up().slice(0, columns),
                all.down().slice(1, columns));
    }

    private static Range times(Range range, int factor) {
        return range(range.start() * factor, range.end() * factor);
    }

    /** The weights are of a size that keeps the variance of a product's input. */
    private Tensor append(FileChannel file, int outputs, int inputs) throws IOException {
        MemorySegment memory =
                file.map(MapMode.READ_WRITE, bytes, (long) outputs * inputs / BLOCK * bytesOfBlock(), arena);
        bytes += memory.byteSize();
        Tensor matrix = Tensor.wrap(memory, type, outputs, inputs);
        float bound = (float) Math.sqrt(3.0 / inputs);
        float[] values = new float[ROWS_AT_ONCE * inputs];
        for (Range rows : matrix.rows().split(ROWS_AT_ONCE)) {
            for (int i = 0; i < rows.size() * inputs; i++) {
                values[i] = (2 * random.nextFloat() - 1) * bound;
            }
            matrix.slice(0, rows)
                    .copyFrom(Tensor.wrap(values, ROWS_AT_ONCE, inputs).slice(0, range(rows.size())));
        }
        return Tensor.wrap(memory.asReadOnly(), type, outputs, inputs);
    }

    private int bytesOfBlock() {
        return switch (type) {
            case F32 -> BLOCK * Float.BYTES;
            case F16, BF16 -> BLOCK * Short.BYTES;
            case Q8_0 -> Short.BYTES + BLOCK;
            case Q4_0 -> Short.BYTES + BLOCK / 2;
            default -> throw new IllegalArgumentException(type + " is no type of weights");
        };
    }
}

package io.tilewright.benchmarks.suites;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.protobuf.ByteString;
import io.tilewright.DType;
import io.tilewright.Tensor;
import io.tilewright.benchmarks.onnx.Graph;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;

/** Random weights of Q8_0 or Q4_0, outputs by inputs, in GGUF's layout and with the same values in ONNX Runtime's. */
final class QuantizedMatrix {
    private static final int BLOCK = 32;
    private static final int HALF = BLOCK / 2;

    /** The {@code accuracy_level} at which {@code MatMulNBits} does not quantize the activations. */
    private static final int FLOAT_ACTIVATIONS = 1;

    private final DType type;
    private final int outputs;
    private final int inputs;
    private final int codeBytes;

    /** As ONNX Runtime has them: unsigned, in the order of the elements, and apart from their scales. */
    private final byte[] codes;

    private final float[] scales;

    QuantizedMatrix(long seed, DType type, int outputs, int inputs) {
        this.type = type;
        this.outputs = outputs;
        this.inputs = inputs;
        codeBytes = type == DType.Q8_0 ? BLOCK : HALF;
        scales = new float[outputs * inputs / BLOCK];
        codes = new byte[scales.length * codeBytes];
        SplittableRandom random = new SplittableRandom(seed);
        random.nextBytes(codes);
        for (int block = 0; block < scales.length; block++) {
            scales[block] = Float.float16ToFloat(Float.floatToFloat16(random.nextFloat(0.001f, 0.01f)));
        }
    }

    long ggufBytes() {
        return codes.length + (long) Short.BYTES * scales.length;
    }

    long onnxBytes() {
        return codes.length + (long) Float.BYTES * scales.length;
    }

    /** In native memory, as a mapped file is. */
    Tensor gguf() {
        ByteBuffer blocks = ByteBuffer.allocate((int) ggufBytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (int block = 0; block < scales.length; block++) {
            blocks.putShort(Float.floatToFloat16(scales[block]));
            for (int j = 0; j < codeBytes; j++) {
                blocks.put((byte)
                        (type == DType.Q8_0
                                ? codes[block * BLOCK + j] + Byte.MIN_VALUE
                                : nibble(block, j) | nibble(block, j + HALF) << 4));
            }
        }
        return Tensor.wrap(Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, blocks.array()), type, outputs, inputs);
    }

    /** Adds the product of {@code x} and these weights to the graph. */
    String multiply(Graph graph, String x) {
        TensorProto weights = TensorProto.newBuilder()
                .setDataType(DataType.UINT8_VALUE)
                .addDims(outputs)
                .addDims(inputs / BLOCK)
                .addDims(codeBytes)
                .setRawData(ByteString.copyFrom(codes))
                .build();
        return graph.fused(
                "MatMulNBits",
                List.of(x, graph.constant(weights), graph.constant(Tensor.wrap(scales))),
                Graph.integer("K", inputs),
                Graph.integer("N", outputs),
                Graph.integer("bits", codeBytes * Byte.SIZE / BLOCK),
                Graph.integer("block_size", BLOCK),
                Graph.integer("accuracy_level", FLOAT_ACTIVATIONS));
    }

    private int nibble(int block, int element) {
        return (codes[block * HALF + element / 2] >> (element % 2 * 4)) & 0xf;
    }
}

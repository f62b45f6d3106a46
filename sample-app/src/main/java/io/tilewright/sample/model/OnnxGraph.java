package io.tilewright.sample.model;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import io.tilewright.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The f32 tensors that an ONNX file holds as raw data. Each can be taken once, so that the model is never held twice. */
final class OnnxGraph {
    private final Map<String, TensorProto> untaken = new HashMap<>();
    private final List<NodeProto> nodes;

    private OnnxGraph(GraphProto graph) {
        graph.getInitializerList().forEach(tensor -> untaken.put(tensor.getName(), tensor));
        nodes = graph.getNodeList();
    }

    static OnnxGraph read(InputStream stream) throws IOException {
        return new OnnxGraph(ModelProto.parseFrom(stream).getGraph());
    }

    Tensor take(String name) throws IOException {
        TensorProto stored = untaken.remove(name);
        if (stored == null || stored.getDataType() != TensorProto.DataType.FLOAT_VALUE || !stored.hasRawData()) {
            throw new IOException("the ONNX file has no f32 tensor named " + name);
        }
        FloatBuffer raw = stored.getRawData()
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        float[] values = new float[raw.remaining()];
        raw.get(values);
        return Tensor.wrap(
                values, stored.getDimsList().stream().mapToInt(Math::toIntExact).toArray());
    }

    /** Takes the right side of a MatMul node. The exporter gives these matrices no names of their own. */
    Tensor takeRightOperand(String name) throws IOException {
        NodeProto product = nodes.stream()
                .filter(node -> node.getName().equals(name) && node.getInputCount() == 2)
                .findFirst()
                .orElseThrow(() -> new IOException("the ONNX file has no node named " + name + " with two inputs"));
        return take(product.getInput(1));
    }
}

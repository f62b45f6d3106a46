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

/** Finds the f32 tensors that an ONNX file holds as raw data. */
final class OnnxGraph {
    private final GraphProto graph;

    private OnnxGraph(GraphProto graph) {
        this.graph = graph;
    }

    static OnnxGraph read(InputStream stream) throws IOException {
        return new OnnxGraph(ModelProto.parseFrom(stream).getGraph());
    }

    Tensor tensor(String name) throws IOException {
        TensorProto stored = graph.getInitializerList().stream()
                .filter(tensor -> tensor.getName().equals(name))
                .filter(tensor -> tensor.getDataType() == TensorProto.DataType.FLOAT_VALUE && tensor.hasRawData())
                .findFirst()
                .orElseThrow(() -> new IOException("the ONNX file has no f32 tensor named " + name));
        FloatBuffer raw = stored.getRawData()
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        float[] values = new float[raw.remaining()];
        raw.get(values);
        return Tensor.wrap(
                values, stored.getDimsList().stream().mapToInt(Math::toIntExact).toArray());
    }

    /** Returns the right side of a MatMul node. The exporter gives these matrices no names of their own. */
    Tensor rightOperand(String name) throws IOException {
        NodeProto product = graph.getNodeList().stream()
                .filter(node -> node.getName().equals(name) && node.getInputCount() == 2)
                .findFirst()
                .orElseThrow(() -> new IOException("the ONNX file has no node named " + name + " with two inputs"));
        return tensor(product.getInput(1));
    }
}

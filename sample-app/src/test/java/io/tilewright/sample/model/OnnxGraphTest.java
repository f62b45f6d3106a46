package io.tilewright.sample.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.Tensor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnnxGraphTest {
    private static final String DIMS_ONE_BY_ONE = "08010802";
    private static final String PACKED_DIMS = "0a020102";

    @ParameterizedTest
    @ValueSource(strings = {DIMS_ONE_BY_ONE, PACKED_DIMS})
    void readsBothEncodingsOfAShape(String dims) throws IOException {
        Tensor weights = model(dims).take("w");
        assertArrayEquals(new int[] {1, 2}, weights.shape());
        assertArrayEquals(new float[] {1, -2}, weights.toArray());
    }

    @Test
    void namesWhatIsMissing() throws IOException {
        OnnxGraph graph = model(PACKED_DIMS);
        assertTrue(assertThrows(IOException.class, () -> graph.take("bias"))
                .getMessage()
                .contains("tensor named bias"));
        assertTrue(assertThrows(IOException.class, () -> graph.takeRightOperand("dense"))
                .getMessage()
                .contains("node named dense"));
    }

    /** A graph with one initializer: its dims, the type FLOAT, the name "w", and the raw data 1 and -2. */
    private static OnnxGraph model(String dims) throws IOException {
        String hex = "3a15" + "2a13" + dims + "1001" + "420177" + "4a08" + "0000803f" + "000000c0";
        return OnnxGraph.read(new ByteArrayInputStream(HexFormat.of().parseHex(hex)));
    }
}

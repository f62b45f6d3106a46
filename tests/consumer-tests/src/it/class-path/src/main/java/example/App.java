package example;

import io.tilewright.Tensor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Runs a kernel, and checks that the build generated the kind of code that the argument names. */
public final class App {
    public static void main(String[] args) throws Exception {
        float[] values = new float[10_001];
        Arrays.fill(values, 3);
        CompiledScale.scale(Tensor.wrap(values), 2);
        for (float value : values) {
            if (value != 6) {
                throw new AssertionError("3 * 2 gave " + value);
            }
        }
        try (Stream<Path> files = Files.walk(Path.of(""))) {
            Path source = files.filter(file -> file.endsWith("LoopsOfScale.java")).findAny().orElseThrow();
            String kind = Files.readString(source).contains("FloatVector") ? "vector" : "scalar";
            if (!kind.equals(args[0])) {
                throw new AssertionError(source + " holds " + kind + " code");
            }
        }
    }
}

package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.KernelException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CompatibilityTest {
    @Test
    void anotherReleaseWithThisInterfaceRuns() {
        assertDoesNotThrow(
                () -> Launch.requireVersion("7.7.7 (interface " + Compatibility.INTERFACE + ")", "CompiledDense"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "7.7.7 (interface 0)", "7.7.7 (interface 1" + Compatibility.INTERFACE + ")"})
    void anotherInterfaceSaysToRebuild(String stamp) {
        KernelException failure =
                assertThrows(KernelException.class, () -> Launch.requireVersion(stamp, "CompiledDense"));
        contains(failure.getMessage(), "CompiledDense", stamp, "rebuild");
    }
}

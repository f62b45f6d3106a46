package io.tilewright.internal.platform;

import static io.tilewright.testing.ChildJvm.VECTOR_MODULE;
import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tilewright.Tilewright;
import io.tilewright.testing.ChildJvm;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PlatformTest {
    private static final String HOTSPOT = "OpenJDK 64-Bit Server VM";
    private static final String WARNING = "Tilewright runs scalar code";

    static final class Report {
        public static void main(String[] args) {
            int species = Platform.vectorized() ? Species.FLOAT.length() : 1;
            System.out.println("path: " + Tilewright.codePath() + "; lanes " + Platform.lanes() + " " + species);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-XX:TieredStopAtLevel=1|without -XX:TieredStopAtLevel=1, which Spring Boot",
                "-XX:TieredStopAtLevel=3|without -XX:TieredStopAtLevel=3",
                "-Xint|without -Xint",
                "-XX:-UseFMA|scalar (no FMA)",
                "--limit-modules=jdk.incubator.vector -XX:-UseFMA|scalar (no FMA)"
            })
    void aJvmThatWouldBeSlowTakesTheScalarPathAndSaysWhyOnce(String flags, String reason) throws Exception {
        String output = ChildJvm.run(Report.class, (VECTOR_MODULE + " " + flags).split(" ", -1));
        contains(output, "path: scalar", reason, "lanes 1 1");
        assertEquals(1, output.lines().filter(line -> line.contains(WARNING)).count(), output);
    }

    @Test
    void aMissingModuleNamesTheFlag() throws Exception {
        contains(ChildJvm.run(Report.class, "--limit-modules=java.base"), "path: scalar", WARNING, VECTOR_MODULE);
    }

    @Test
    void scalarByChoiceIsNoWarning() throws Exception {
        String output = ChildJvm.run(Report.class, VECTOR_MODULE, "-Dtilewright.vector=off");
        contains(output, "path: scalar", "tilewright.vector is off");
        assertFalse(output.contains(WARNING));
    }

    @ParameterizedTest
    @CsvSource({"-XX:MaxVectorSize=16,128-bit,lanes 4 4", "-Dtilewright.internal.vectorBits=512,512-bit,lanes 16 16"})
    void theWidthFollowsTheJvm(String flag, String width, String lanes) throws Exception {
        assumeTrue(Platform.vectorized());
        contains(ChildJvm.run(Report.class, VECTOR_MODULE, flag), "path: vector", width, lanes);
    }

    @Test
    void onlyC2OnKnownProcessorsIsTrusted() {
        assertNull(jvm(HOTSPOT, "amd64", 256).obstacle(false));
        assertNull(jvm(HOTSPOT, "aarch64", 128).obstacle(false));
        contains(jvm("Eclipse OpenJ9 VM", "amd64", 256).obstacle(false), "OpenJ9", "C2");
        contains(jvm(HOTSPOT, "amd64", 256, "-XX:+UseJVMCICompiler").obstacle(false), "C2");
        assertNull(jvm(HOTSPOT, "amd64", 256, "-XX:+UseJVMCICompiler").obstacle(true));
        assertNull(jvm("Eclipse OpenJ9 VM", "amd64", 256).obstacle(true));
        contains(jvm(HOTSPOT, "amd64", 0).obstacle(true), "--add-modules");
        contains(jvm(HOTSPOT, "s390x", 128).obstacle(false), "s390x");
        contains(jvm(HOTSPOT, "amd64", 64).obstacle(false), "MaxVectorSize");
    }

    @Test
    void fmaIsAssumedOnlyWhereItIsCertain() {
        assertFalse(jvm(HOTSPOT, "amd64", 128).hasFma(false));
        assertTrue(jvm(HOTSPOT, "amd64", 128, "-XX:-UseFMA", "-XX:+UseFMA").hasFma(false));
    }

    private static Jvm jvm(String name, String architecture, int vectorBits, String... flags) {
        return new Jvm(name, "mixed mode", architecture, vectorBits, new JvmOptions.Arguments(List.of(flags)));
    }
}

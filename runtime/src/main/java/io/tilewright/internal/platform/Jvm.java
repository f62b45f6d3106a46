package io.tilewright.internal.platform;

import org.jspecify.annotations.Nullable;

/**
 * The facts about a JVM that decide the code path. They never include a timing, so the path, and with it every bit of
 * a result, is the same in every run.
 *
 * @param name {@code java.vm.name}
 * @param mode {@code java.vm.info}
 * @param architecture {@code os.arch}
 * @param vectorBits the width of the preferred vector, or 0 without the vector module
 */
record Jvm(String name, String mode, String architecture, int vectorBits, JvmOptions options) {
    private static final int C2_TIER = 4;

    static Jvm current() {
        return new Jvm(
                System.getProperty("java.vm.name", ""),
                System.getProperty("java.vm.info", ""),
                System.getProperty("os.arch", ""),
                Platform.hasModule("jdk.incubator.vector") ? PreferredVector.bits() : 0,
                JvmOptions.ofThisJvm());
    }

    /** Without the instruction {@code Math.fma} runs on BigDecimal, so a doubt counts as no. */
    boolean hasFma(boolean trustsCompiler) {
        String useFma = options.get("UseFMA");
        if (useFma != null) {
            return useFma.equals("true");
        }
        return (trustsCompiler || isHotSpot()) && (isArm() || (isX86() && vectorBits >= 256));
    }

    int vectorRegisters() {
        return isArm() || vectorBits >= 512 ? 32 : 16;
    }

    /** Why vector code would be slow here, and the remedy; null if it would be fast, or the user vouches for it. */
    @Nullable
    String obstacle(boolean trustsCompiler) {
        if (vectorBits == 0) {
            return "the module jdk.incubator.vector is missing; start java with --add-modules=jdk.incubator.vector";
        }
        if (!trustsCompiler && (!isHotSpot() || is("UseJVMCICompiler", "true"))) {
            return "the JIT compiler of this JVM (" + name + ") is not known to compile the Vector API;"
                    + " use a HotSpot JVM with its C2 compiler, or set -Dtilewright.vector=on to try this one";
        }
        if (!trustsCompiler && !isX86() && !isArm()) {
            return "C2 is not known to compile the Vector API for " + architecture
                    + "; use an x86-64 or AArch64 machine";
        }
        // A test that chooses the form of each loop does not wait for C2.
        String withoutC2 = Platform.TEST_FORM.isEmpty() ? optionThatStopsC2() : null;
        if (withoutC2 != null) {
            return "the C2 compiler is off; start java without " + withoutC2
                    + (is("TieredStopAtLevel", "1")
                            ? ", which Spring Boot's run goals add unless you set optimizedLaunch=false"
                            : "");
        }
        if (is("EnableVectorSupport", "false")) {
            return "C2's support for the Vector API is off; start java without -XX:-EnableVectorSupport";
        }
        if (vectorBits < 128) {
            return "vectors are narrower than 128 bits; start java without -XX:MaxVectorSize";
        }
        if (!hasFma(trustsCompiler)) {
            return "hardware FMA is not available; use a processor that has it, and start java without -XX:-UseFMA";
        }
        return null;
    }

    private @Nullable String optionThatStopsC2() {
        if (mode.contains("interpreted mode")) {
            return "-Xint";
        }
        if (is("UseCompiler", "false")) {
            return "-XX:-UseCompiler";
        }
        for (int tier = 0; tier < C2_TIER; tier++) {
            if (is("TieredStopAtLevel", Integer.toString(tier))) {
                return "-XX:TieredStopAtLevel=" + tier;
            }
        }
        if (is("CompilationMode", "quick-only")) {
            return "-XX:CompilationMode=quick-only";
        }
        return mode.contains("emulated-client") ? "-XX:+NeverActAsServerClassMachine or -XX:TieredStopAtLevel" : null;
    }

    private boolean is(String option, String value) {
        return value.equals(options.get(option));
    }

    private boolean isHotSpot() {
        return name.contains("Server VM") && (name.contains("OpenJDK") || name.contains("HotSpot"));
    }

    private boolean isX86() {
        return architecture.equals("amd64") || architecture.equals("x86_64");
    }

    private boolean isArm() {
        return architecture.equals("aarch64");
    }
}

package io.tilewright.internal.platform;

import java.lang.System.Logger.Level;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The code path, chosen once for the JVM. Every answer is a constant to the JIT compiler. */
public final class Platform {
    /** Lets tests run the code for a vector width that their machine lacks: right, but very slow. */
    private static final String TEST_WIDTH_PROPERTY = "tilewright.internal.vectorBits";

    /** Lets tests take the "vector" or the "scalar" form of every loop, whatever the JIT compiler has done. */
    public static final String TEST_FORM = System.getProperty("tilewright.internal.form", "");

    private static final @Nullable String WHY_SCALAR;
    private static final boolean FMA;
    private static final int LANES;
    private static final int REGISTERS;

    static {
        Jvm jvm = withTestWidth(Jvm.current());
        WHY_SCALAR = Settings.vectorOff() ? "tilewright.vector is off" : jvm.obstacle(Settings.vectorOn());
        FMA = jvm.hasFma(Settings.vectorOn());
        LANES = WHY_SCALAR == null ? jvm.vectorBits() / Float.SIZE : 1;
        REGISTERS = jvm.vectorRegisters();
        if (WHY_SCALAR != null && !Settings.vectorOff()) {
            warn("Tilewright runs scalar code, which is slower, because " + WHY_SCALAR);
        }
    }

    private Platform() {}

    /**
     * Whether to run Vector API code; implies {@link #fusesMultiplyAdd()}. Generated classes of every version call this before
     * their version check, so it must never be renamed.
     */
    public static boolean vectorized() {
        return LANES > 1;
    }

    /** The floats in a vector; 1 on the scalar path. */
    public static int lanes() {
        return LANES;
    }

    /** Whether {@code Math.fma} is one instruction. */
    public static boolean fusesMultiplyAdd() {
        return FMA;
    }

    public static int vectorRegisters() {
        return REGISTERS;
    }

    /** The path in use, in words. */
    public static String describe() {
        return WHY_SCALAR == null
                ? "vector (" + LANES * Float.SIZE + "-bit, FMA)"
                : "scalar (" + (FMA ? "FMA" : "no FMA") + "): " + WHY_SCALAR;
    }

    /** Whether the runtime may use a JDK module that a JVM need not have. */
    public static boolean hasModule(String name) {
        Optional<Module> module = ModuleLayer.boot().findModule(name);
        return module.isPresent() && Platform.class.getModule().canRead(module.get());
    }

    /** Writes a line to the runtime's logger, which is not looked up before it is needed. */
    public static void warn(String message) {
        System.getLogger("io.tilewright").log(Level.WARNING, message);
    }

    private static Jvm withTestWidth(Jvm jvm) {
        int bits = Integer.getInteger(TEST_WIDTH_PROPERTY, 0);
        boolean usable = jvm.vectorBits() > 0 && (bits == 128 || bits == 256 || bits == 512);
        return usable ? new Jvm(jvm.name(), jvm.mode(), jvm.architecture(), bits, jvm.options()) : jvm;
    }
}

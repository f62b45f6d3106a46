package io.tilewright.processor.internal.ir.grid;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import java.util.Locale;

/**
 * The runtime's rules for the block size of an automatic axis, in the order in which a grid's axes are decided. The
 * runtime's {@code BlockSizes} explains the operands.
 */
public enum BlockRule implements Builtin {
    PRODUCT_COLUMNS(
            "productColumns", "it cuts a product's columns: multiples of 64, up to 1,024 or 768 KiB of kept tiles"),
    ALONG_LOOPS("alongLoops", "loops run along it: multiples of 64, up to 256 KiB of kept tiles"),
    PRODUCT_ROWS("productRows", "it cuts a product's rows: up to 1,024 or 768 KiB of kept tiles"),
    AFTER_PACKING("afterPacking", "each block packs, then loops over it: up to 2,048"),
    ACROSS_LOOPS("acrossLoops", "loops run across it: up to 256 KiB of kept tiles"),
    EVENLY("evenly", "its work is unknown: equal parts");

    private final String method;
    private final String description;

    BlockRule(String method, String description) {
        this.method = method;
        this.description = description;
    }

    public String description() {
        return description + ", and balanced over the processors";
    }

    @Override
    public RuntimeCall call() {
        Type amount = Scalar.DOUBLE;
        return this == EVENLY
                ? RuntimeCall.of("launch.BlockSizes", method, Scalar.INT, amount)
                : RuntimeCall.of(
                        "launch.BlockSizes", method, Scalar.INT, amount, amount, amount, amount, Scalar.BOOLEAN);
    }

    @Override
    public String mnemonic() {
        return "blocks." + name().toLowerCase(Locale.ROOT);
    }
}

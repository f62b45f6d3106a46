package io.tilewright.processor.internal.ir.tile;

import io.tilewright.loops.ir.Operators.Binary;
import io.tilewright.processor.internal.ir.Effect;
import java.util.Locale;
import java.util.Set;

/** How a {@link Reduce} folds its tile. */
public record Reduction(Fold fold, Over over) implements TileKind {
    public enum Fold {
        SUM(Binary.ADD),
        PROD(Binary.MUL),
        MAX(Binary.MAX),
        MIN(Binary.MIN);

        private final Binary operator;

        Fold(Binary operator) {
            this.operator = operator;
        }

        public Binary operator() {
            return operator;
        }
    }

    public enum Over {
        /** One value for each row: a column. */
        ROW,
        /** One value for each column: a row. */
        COL,
        /** One scalar. */
        ALL
    }

    /** The API's method, such as {@code rowSum} or {@code max}. */
    public String methodName() {
        String name = fold.name().toLowerCase(Locale.ROOT);
        return over == Over.ALL
                ? name
                : over.name().toLowerCase(Locale.ROOT) + fold.name().charAt(0) + name.substring(1);
    }

    @Override
    public Reduce read(Operands operands) {
        return new Reduce(this, operands.numbers(), operands.sizeIfAny());
    }

    @Override
    public Set<Effect> effects() {
        return Set.of();
    }

    @Override
    public String mnemonic() {
        return ("tile." + over + "_" + fold).toLowerCase(Locale.ROOT);
    }
}

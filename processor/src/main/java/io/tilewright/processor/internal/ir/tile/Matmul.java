package io.tilewright.processor.internal.ir.tile;

import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A matrix product.
 *
 * @param size the result's, which shape inference adds
 * @param addend what a product that accumulates adds to, until it adds {@link Into} a buffer
 */
public record Matmul(
        Form kind,
        Value left,
        Value right,
        @Nullable Size size,
        @Nullable Value addend) implements TileOperation {
    /** What fusion has joined with the product. */
    public record Form(boolean transposeLeft, boolean transposeRight, boolean accumulates) implements TileKind {
        /** What the user's {@code matmul} means. */
        public static final Form PLAIN = new Form(false, false, false);

        public Form accumulating() {
            return new Form(transposeLeft, transposeRight, true);
        }

        @Override
        public Matmul read(Operands operands) {
            Value left = operands.reals();
            return new Matmul(
                    this,
                    left,
                    operands.tileOf(left.element()),
                    operands.sizeIfAny(),
                    accumulates && !operands.hasTargets() ? operands.tileOf(left.element()) : null);
        }

        @Override
        public Set<Effect> effects() {
            return Set.of();
        }

        @Override
        public String mnemonic() {
            return "matmul" + (transposeLeft ? ".left_t" : "") + (transposeRight ? ".right_t" : "")
                    + (accumulates ? ".add" : "");
        }
    }

    public List<Value> factors() {
        return List.of(left, right);
    }

    /** This product, added to {@code tile}, or with null to the buffer that it is about to be written {@link Into}. */
    public Matmul addingTo(@Nullable Value tile) {
        return new Matmul(kind.accumulating(), left, right, size, tile);
    }

    @Override
    public List<Value> operands() {
        return Stream.concat(Size.after(factors(), size).stream(), Stream.ofNullable(addend))
                .toList();
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        TileType first = types.apply(left);
        TileType second = types.apply(right);
        return first.withAxes(
                kind.transposeLeft ? first.cols() : first.rows(), kind.transposeRight ? second.rows() : second.cols());
    }

    /** Transposes join a product only after shape inference. */
    @Override
    public Size inferSize(Sizes sizes) {
        sizes.requireSame(sizes.of(left).cols(), sizes.of(right).rows(), "the inner sizes of matmul");
        return new Size(sizes.of(left).rows(), sizes.of(right).cols());
    }

    @Override
    public Matmul sized(Size inferred, Sizes sizes) {
        return new Matmul(kind, left, right, inferred, addend);
    }

    @Override
    public @Nullable String suggestName(TileType result) {
        return kind.accumulates ? null : "product";
    }
}

package io.tilewright.processor.internal.ir.tile;

import static io.tilewright.processor.internal.ir.Handle.TENSOR;
import static io.tilewright.processor.internal.ir.Scalar.INT;

import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle of a matrix. The front end gives the result its axis kinds, since an int index makes a unit axis.
 *
 * @param padding what a {@link #PADDED} load gives beyond the tensor's edges
 */
public record LoadMatrix(
        LoadKind kind,
        Value tensor,
        Span rows,
        Span cols,
        @Nullable Value padding) implements Load {
    public static final LoadKind PLAIN = unpadded("matrix");

    /** A load that only matmul reads, which takes any strides; made by fusion. */
    public static final LoadKind OPERAND = unpadded("operand");

    public static final LoadKind PADDED = LoadKind.of(
            "padded",
            (kind, in) -> new LoadMatrix(
                    kind,
                    in.tensor(),
                    in.span(),
                    in.span(),
                    in.of(kind.element().scalar())),
            TENSOR,
            INT,
            INT,
            INT,
            INT,
            Scalar.FLOAT);

    private static LoadKind unpadded(String method) {
        return LoadKind.of(
                method,
                (kind, in) -> new LoadMatrix(kind, in.tensor(), in.span(), in.span(), null),
                TENSOR,
                INT,
                INT,
                INT,
                INT);
    }

    @Override
    public List<Value> operands() {
        return Stream.concat(
                        Stream.of(tensor, rows.start(), rows.size(), cols.start(), cols.size()),
                        Stream.ofNullable(padding))
                .toList();
    }

    @Override
    public TileType resultType(Function<Value, TileType> types) {
        return TileType.unknown(kind.element());
    }

    @Override
    public Size inferSize(Sizes sizes) {
        return new Size(rows.size(), cols.size());
    }
}

package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.bridge.SharedSecrets;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * An n-dimensional strided view of an array or a memory segment. Its shape never changes, but its elements may, also
 * through other views of the same memory. Axes count from 0, and a <i>matrix</i> has two, a <i>vector</i> one.
 *
 * <p>The {@code wrap} methods share the memory they are given, in row-major order. The shape must hold exactly the
 * memory's elements; with no shape the tensor is a vector of them all.
 *
 * <p>Tiles load from and store to {@code F32}, {@code F16}, {@code BF16} and {@code I8}, and int tiles {@code I32}.
 * Stores, setters and copies convert as {@link DType} describes. An index outside the tensor is an error, except for
 * {@link #loadPadded}. A store does not broadcast: the tile's sizes must equal those of the ranges.
 */
public final class Tensor {
    static {
        SharedSecrets.share(new CoreSecrets());
    }

    final View view;

    /** Takes a view that nothing will change. */
    Tensor(View view) {
        this.view = view;
    }

    /** Returns an {@code F32} tensor that shares {@code array}. */
    public static Tensor wrap(float[] array, int... shape) {
        return wrapArray(array, DType.F32, shape);
    }

    /** Returns an {@code I8} tensor that shares {@code array}. */
    public static Tensor wrap(byte[] array, int... shape) {
        return wrapArray(array, DType.I8, shape);
    }

    /** Returns an {@code I32} tensor that shares {@code array}. */
    public static Tensor wrap(int[] array, int... shape) {
        return wrapArray(array, DType.I32, shape);
    }

    /** Returns an {@code I64} tensor that shares {@code array}. */
    public static Tensor wrap(long[] array, int... shape) {
        return wrapArray(array, DType.I64, shape);
    }

    /** Returns an {@code F64} tensor that shares {@code array}. */
    public static Tensor wrap(double[] array, int... shape) {
        return wrapArray(array, DType.F64, shape);
    }

    /** Returns an {@code F16} or {@code BF16} tensor that shares {@code array}, which holds the bit patterns. */
    public static Tensor wrap(short[] array, DType dtype, int... shape) {
        return wrapArray(array, dtype, shape);
    }

    /**
     * Returns a tensor that shares {@code segment}, in native byte order and at any alignment. It may hold more than
     * 2<sup>31</sup> elements. A read-only segment can only be read, and a {@code grid} refuses a thread-confined one.
     */
    public static Tensor wrap(MemorySegment segment, DType dtype, int... shape) {
        return new Tensor(
                View.of(required(segment, "segment"), required(dtype, "dtype"), required(shape, "shape"), null));
    }

    /** Returns a new {@code F32} matrix with a copy of {@code rows}, which must be equally long. */
    public static Tensor of(float[][] rows) {
        int width = required(rows, "rows").length == 0 ? 0 : required(rows[0], "rows[0]").length;
        Tensor matrix = zeros(rows.length, width);
        for (int i = 0; i < rows.length; i++) {
            Errors.requireSame(width, required(rows[i], "rows[" + i + "]").length, "the lengths of rows 0 and " + i);
            matrix.select(0, i).copyFrom(wrap(rows[i]));
        }
        return matrix;
    }

    /** Returns a new {@code F32} tensor of zeros. */
    public static Tensor zeros(int... shape) {
        return zeros(DType.F32, shape);
    }

    /** Returns a new row-major tensor of zeros. With no shape it has no axes and one element. */
    public static Tensor zeros(DType dtype, int... shape) {
        return new Tensor(View.zeros(required(dtype, "dtype"), required(shape, "shape"), null));
    }

    /** Returns the type of the elements. */
    public DType dtype() {
        return view.type(null);
    }

    /** Returns the number of axes. */
    public int ndim() {
        return view.ndim(null);
    }

    /** Returns the length of an axis. */
    public int size(int axis) {
        return view.size(axis, null);
    }

    /** Returns a new array of the lengths of all axes. */
    public int[] shape() {
        return view.shape(null);
    }

    /** Returns the indices of axis {@code i}, from 0. */
    public Range axis(int i) {
        return new Range(0, size(i));
    }

    /** Returns the row indices of a matrix. */
    public Range rows() {
        return new Range(0, view.rows(null));
    }

    /** Returns the column indices of a matrix. */
    public Range cols() {
        return new Range(0, view.cols(null));
    }

    /** Returns a view of one index of an axis, without that axis. */
    public Tensor select(int axis, int index) {
        return derive(result -> result.select(view, axis, index, null));
    }

    /** Returns a view of part of an axis, in which that part counts from 0. */
    public Tensor slice(int axis, Range range) {
        return derive(
                result -> result.slice(view, axis, required(range, "range").start(), range.size(), null));
    }

    /** Returns a view with the last two axes exchanged. */
    public Tensor transpose() {
        return derive(result -> result.transpose(view, null));
    }

    /** Returns a view of the same elements, in row-major order, in another shape. Fails where that needs a copy. */
    public Tensor reshape(int... shape) {
        return derive(result -> result.reshape(view, required(shape, "shape"), null));
    }

    /** Returns a new array of the elements in row-major order, converted to {@code F32}. */
    public float[] toArray() {
        return (float[]) toArrayOf(DType.F32);
    }

    /** Returns a new array of the elements in row-major order, converted to {@code I32}. */
    public int[] toIntArray() {
        return (int[]) toArrayOf(DType.I32);
    }

    /** Returns a new row-major copy in the given type, even if this tensor has that type already. */
    public Tensor to(DType dtype) {
        Tensor copy = zeros(dtype, shape());
        Access.run(view, () -> copy.view.copyFrom(view, null));
        return copy;
    }

    /** Copies and converts the elements of {@code other}, which has the same shape and may overlap this tensor. */
    public void copyFrom(Tensor other) {
        View source = new View();
        source.bind(required(other, "other").view, "other");
        Access.run(source, () -> Access.run(view, () -> view.copyFrom(source, null)));
        PlainGrid.wrote(view);
    }

    /** Sets every element to {@code value}, converted to this tensor's type. */
    public void fill(double value) {
        Access.run(view, () -> view.fill(value, null));
        PlainGrid.wrote(view);
    }

    /**
     * Returns a read-only {@code F32} copy of this matrix in an opaque layout that suits the right side of {@link
     * Tile#matmul}. It supports asking, loads and copying out, but not views. This matrix must be of a type that tiles
     * load from.
     */
    public Tensor packed() {
        View packed = new View();
        Access.run(view, () -> packed.pack(Storage.allocate(DType.F32, view.packedCount(null), null), view, null));
        return new Tensor(packed);
    }

    /** Returns an element of a vector of {@code F32}, {@code F16}, {@code BF16} or {@code I8}. */
    public float get(int i) {
        return Access.call(view, () -> view.get(i, null));
    }

    /** Returns an element of a matrix of {@code F32}, {@code F16}, {@code BF16} or {@code I8}. */
    public float get(int i, int j) {
        return Access.call(view, () -> view.get(i, j, null));
    }

    /** Sets an element of a vector of any type, converting {@code value}. */
    public void set(int i, float value) {
        Access.run(view, () -> view.set(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type, converting {@code value}. */
    public void set(int i, int j, float value) {
        Access.run(view, () -> view.set(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns an element of a vector of {@code I8} or {@code I32}. */
    public int getInt(int i) {
        return Access.call(view, () -> view.getInt(i, null));
    }

    /** Returns an element of a matrix of {@code I8} or {@code I32}. */
    public int getInt(int i, int j) {
        return Access.call(view, () -> view.getInt(i, j, null));
    }

    /** Sets an element of a vector of any type, converting {@code value}. */
    public void setInt(int i, int value) {
        Access.run(view, () -> view.setInt(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type, converting {@code value}. */
    public void setInt(int i, int j, int value) {
        Access.run(view, () -> view.setInt(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns an element of a vector of {@code I8}, {@code I32} or {@code I64}. */
    public long getLong(int i) {
        return Access.call(view, () -> view.getLong(i, null));
    }

    /** Returns an element of a matrix of {@code I8}, {@code I32} or {@code I64}. */
    public long getLong(int i, int j) {
        return Access.call(view, () -> view.getLong(i, j, null));
    }

    /** Sets an element of a vector of any type, converting {@code value}. */
    public void setLong(int i, long value) {
        Access.run(view, () -> view.setLong(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type, converting {@code value}. */
    public void setLong(int i, int j, long value) {
        Access.run(view, () -> view.setLong(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns an element of a vector of any type but {@code I64}. */
    public double getDouble(int i) {
        return Access.call(view, () -> view.getDouble(i, null));
    }

    /** Returns an element of a matrix of any type but {@code I64}. */
    public double getDouble(int i, int j) {
        return Access.call(view, () -> view.getDouble(i, j, null));
    }

    /** Sets an element of a vector of any type, converting {@code value}. */
    public void setDouble(int i, double value) {
        Access.run(view, () -> view.setDouble(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type, converting {@code value}. */
    public void setDouble(int i, int j, double value) {
        Access.run(view, () -> view.setDouble(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns a region of a matrix, with two range axes. */
    public Tile load(Range rows, Range cols) {
        return Region.of(view, rows, cols).load();
    }

    /** Returns part of one row of a matrix. Its row axis is a unit axis. */
    public Tile load(int row, Range cols) {
        return Region.of(view, row, cols).load();
    }

    /** Returns part of one column of a matrix. Its column axis is a unit axis. */
    public Tile load(Range rows, int col) {
        return Region.of(view, rows, col).load();
    }

    /** Returns a region of a matrix that may reach outside it, and holds {@code fill}, rounded to float, there. */
    public Tile loadPadded(Range rows, Range cols, double fill) {
        return Region.loadPadded(view, rows, cols, (float) fill);
    }

    /**
     * Returns the tile whose row i is {@code cols} of the row of this matrix that element i of {@code indexColumn} names.
     * The index column's column axis must be a unit axis, and its row axis becomes the result's.
     */
    public Tile gatherRows(IntTile indexColumn, Range cols) {
        return Region.ofRows(view, indexColumn, cols).load();
    }

    /** Returns a region of an {@code I32} matrix, with two range axes. */
    public IntTile loadInts(Range rows, Range cols) {
        return Region.of(view, rows, cols).loadInts();
    }

    /** Returns part of a vector as a row, whose row axis is a unit axis. */
    public Tile loadAsRow(Range range) {
        return Region.ofVector(view, range, true).load();
    }

    /** Returns part of a vector as a column, whose column axis is a unit axis. */
    public Tile loadAsColumn(Range range) {
        return Region.ofVector(view, range, false).load();
    }

    /** Returns part of an {@code I32} vector as a row, whose row axis is a unit axis. */
    public IntTile loadIntsAsRow(Range range) {
        return Region.ofVector(view, range, true).loadInts();
    }

    /** Returns part of an {@code I32} vector as a column, whose column axis is a unit axis. */
    public IntTile loadIntsAsColumn(Range range) {
        return Region.ofVector(view, range, false).loadInts();
    }

    /** Stores a tile to a region of a matrix. */
    public void store(Range rows, Range cols, Tile tile) {
        Region.of(view, rows, cols).store(tile);
    }

    /** Stores a tile of one row to part of a row of a matrix. */
    public void store(int row, Range cols, Tile tile) {
        Region.of(view, row, cols).store(tile);
    }

    /** Stores a tile of one column to part of a column of a matrix. */
    public void store(Range rows, int col, Tile tile) {
        Region.of(view, rows, col).store(tile);
    }

    /** Stores a row or a column, which is a tile with a unit axis, to part of a vector. */
    public void store(Range range, Tile tile) {
        Region.ofVectorFor(view, range, required(tile, "tile").shape()).store(tile);
    }

    /** Stores an int tile to a region of an {@code I32} matrix. */
    public void store(Range rows, Range cols, IntTile tile) {
        Region.of(view, rows, cols).store(tile);
    }

    /** Stores an int tile of one row to part of a row of an {@code I32} matrix. */
    public void store(int row, Range cols, IntTile tile) {
        Region.of(view, row, cols).store(tile);
    }

    /** Stores an int tile of one column to part of a column of an {@code I32} matrix. */
    public void store(Range rows, int col, IntTile tile) {
        Region.of(view, rows, col).store(tile);
    }

    /** Stores a row or a column, which is an int tile with a unit axis, to part of an {@code I32} vector. */
    public void store(Range range, IntTile tile) {
        Region.ofVectorFor(view, range, required(tile, "tile").shape()).store(tile);
    }

    /** Adds a tile to a region of a matrix, in float, and stores the sums. It is not atomic. */
    public void storeAdd(Range rows, Range cols, Tile tile) {
        Region.of(view, rows, cols).add("storeAdd", tile);
    }

    /**
     * Adds row i of a tile to {@code cols} of the row of this matrix that element i of {@code indexColumn} names. Rows
     * are added and stored one by one, in order, so indices may repeat. It is not atomic. If an index is outside the
     * matrix, nothing is written.
     */
    public void scatterAddRows(IntTile indexColumn, Range cols, Tile tile) {
        Region.ofRows(view, indexColumn, cols).add("scatterAddRows", tile);
    }

    /** Returns the type and the shape, like {@code Tensor F32 [2, 3]}. */
    @Override
    public String toString() {
        return "Tensor " + dtype() + " " + Arrays.toString(shape()) + (view.isPacked() ? " packed" : "");
    }

    private static Tensor wrapArray(Object array, DType dtype, int[] shape) {
        return new Tensor(View.of(
                Storage.ofArray(required(dtype, "dtype"), required(array, "array")), required(shape, "shape"), null));
    }

    private static Tensor derive(Consumer<View> definition) {
        View result = new View();
        definition.accept(result);
        return new Tensor(result);
    }

    private Object toArrayOf(DType dtype) {
        if (view.count() > Storage.MAX_ARRAY_LENGTH) {
            throw Errors.of(
                    "the " + view.count() + " elements of " + this + " do not fit in an array; copy out slices");
        }
        return Objects.requireNonNull(to(dtype).view.storage(null).array());
    }
}

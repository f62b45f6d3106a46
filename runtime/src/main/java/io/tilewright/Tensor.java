package io.tilewright;

import static io.tilewright.internal.fault.Fault.required;

import io.tilewright.internal.bridge.SharedSecrets;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Packing;
import io.tilewright.internal.memory.Ranges;
import io.tilewright.internal.memory.Storage;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.plain.Confinement;
import io.tilewright.internal.plain.Extent;
import io.tilewright.internal.plain.PlainGrid;
import io.tilewright.internal.plain.PlainTile;
import io.tilewright.internal.plain.Selection;
import io.tilewright.internal.plain.ValueType;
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
 * <p>A {@link Tile} loads from and stores to {@code F32}, {@code F16}, {@code BF16}, {@code I8} and {@code U8}. A {@link
 * DoubleTile} loads from those and {@code F64}, and stores only to {@code F64}. An {@link IntTile} uses {@code I32},
 * {@code I8} and {@code U8}. Floats and doubles are also read from {@code Q8_0} and {@code Q4_0}, over any ranges.
 * Stores, setters and copies convert as {@link DType} describes. An index outside the tensor
 * is an error, except in a padded load. A store does not broadcast: the tile's sizes must equal those of the ranges.
 *
 * <p>The methods that add to a tensor do so in the tile's type, and are not atomic. Ints wrap around in {@code I32}, and
 * saturate in bytes.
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

    /** Returns an {@code I8}, {@code U8}, {@code Q8_0} or {@code Q4_0} tensor that shares {@code array}. */
    public static Tensor wrap(byte[] array, DType dtype, int... shape) {
        return wrapArray(array, dtype, shape);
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
            Ranges.same(width, required(rows[i], "rows[" + i + "]").length, "the lengths of rows 0 and " + i, null);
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
        Confinement.run(view, () -> copy.view.copyFrom(view, null));
        return copy;
    }

    /**
     * Copies and converts the elements of {@code other}, which has the same shape and may overlap this tensor. Between
     * tensors of one block type whose blocks run along the same axis, it copies the blocks as they are.
     */
    public void copyFrom(Tensor other) {
        View source = new View();
        source.bind(required(other, "other").view, "other");
        Confinement.run(source, () -> Confinement.run(view, () -> view.copyFrom(source, null)));
        PlainGrid.wrote(view);
    }

    /** Sets every element to {@code value}, converted to this tensor's type. */
    public void fill(double value) {
        Confinement.run(view, () -> view.fill(value, null));
        PlainGrid.wrote(view);
    }

    /** Returns {@code packed(DType.F32)}. This tensor must be of a type that a {@link Tile} loads from. */
    public Tensor packed() {
        view.requireLoadsAs(DType.F32, null);
        return packed(DType.F32);
    }

    /**
     * Returns a read-only copy of this matrix, or stack of matrices, in an opaque layout that suits the right side of
     * {@link Tile#matmul}. It supports asking, loads and copying out. Its only view is {@link #select} on a stack's
     * leading axes.
     *
     * <p>The elements are converted as by {@link #to}, to {@code F32}, {@code F64}, {@code F16}, {@code BF16}, {@code
     * I8}, {@code Q8_0} or {@code Q4_0}. Blocks run down the columns, so they need a multiple of 32 rows, and {@code
     * w.transpose().packed(w.dtype())} changes no value.
     */
    public Tensor packed(DType dtype) {
        required(dtype, "dtype");
        View packed = new View();
        Confinement.run(view, () -> Packing.pack(packed, view, dtype, null));
        return new Tensor(packed);
    }

    /** Returns an element of a vector of {@code F32}, {@code F16}, {@code BF16}, {@code I8}, {@code U8} or a block type. */
    public float get(int i) {
        return Confinement.call(view, () -> view.get(i, null));
    }

    /** Returns an element of a matrix of {@code F32}, {@code F16}, {@code BF16}, {@code I8}, {@code U8} or a block type. */
    public float get(int i, int j) {
        return Confinement.call(view, () -> view.get(i, j, null));
    }

    /** Sets an element of a vector of any type without blocks, converting {@code value}. */
    public void set(int i, float value) {
        Confinement.run(view, () -> view.set(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type without blocks, converting {@code value}. */
    public void set(int i, int j, float value) {
        Confinement.run(view, () -> view.set(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns an element of a vector of {@code I8}, {@code U8} or {@code I32}. */
    public int getInt(int i) {
        return Confinement.call(view, () -> view.getInt(i, null));
    }

    /** Returns an element of a matrix of {@code I8}, {@code U8} or {@code I32}. */
    public int getInt(int i, int j) {
        return Confinement.call(view, () -> view.getInt(i, j, null));
    }

    /** Sets an element of a vector of any type without blocks, converting {@code value}. */
    public void setInt(int i, int value) {
        Confinement.run(view, () -> view.setInt(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type without blocks, converting {@code value}. */
    public void setInt(int i, int j, int value) {
        Confinement.run(view, () -> view.setInt(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns an element of a vector of {@code I8}, {@code U8}, {@code I32} or {@code I64}. */
    public long getLong(int i) {
        return Confinement.call(view, () -> view.getLong(i, null));
    }

    /** Returns an element of a matrix of {@code I8}, {@code U8}, {@code I32} or {@code I64}. */
    public long getLong(int i, int j) {
        return Confinement.call(view, () -> view.getLong(i, j, null));
    }

    /** Sets an element of a vector of any type without blocks, converting {@code value}. */
    public void setLong(int i, long value) {
        Confinement.run(view, () -> view.setLong(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type without blocks, converting {@code value}. */
    public void setLong(int i, int j, long value) {
        Confinement.run(view, () -> view.setLong(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns an element of a vector of any type but {@code I64}. */
    public double getDouble(int i) {
        return Confinement.call(view, () -> view.getDouble(i, null));
    }

    /** Returns an element of a matrix of any type but {@code I64}. */
    public double getDouble(int i, int j) {
        return Confinement.call(view, () -> view.getDouble(i, j, null));
    }

    /** Sets an element of a vector of any type without blocks, converting {@code value}. */
    public void setDouble(int i, double value) {
        Confinement.run(view, () -> view.setDouble(i, value, null));
        PlainGrid.wrote(view, i);
    }

    /** Sets an element of a matrix of any type without blocks, converting {@code value}. */
    public void setDouble(int i, int j, double value) {
        Confinement.run(view, () -> view.setDouble(i, j, value, null));
        PlainGrid.wrote(view, i, j);
    }

    /** Returns a region of a matrix as floats, with two range axes. */
    public Tile load(Range rows, Range cols) {
        return new Tile(region(rows, cols).load(ValueType.FLOAT));
    }

    /** Returns part of one row of a matrix as floats. Its row axis is a unit axis. */
    public Tile load(int row, Range cols) {
        return new Tile(region(row, cols).load(ValueType.FLOAT));
    }

    /** Returns part of one column of a matrix as floats. Its column axis is a unit axis. */
    public Tile load(Range rows, int col) {
        return new Tile(region(rows, col).load(ValueType.FLOAT));
    }

    /** Returns part of a vector as a row of floats, whose row axis is a unit axis. */
    public Tile loadAsRow(Range range) {
        return new Tile(Selection.asRow(view, Range.extent(range, "range")).load(ValueType.FLOAT));
    }

    /** Returns part of a vector as a column of floats, whose column axis is a unit axis. */
    public Tile loadAsColumn(Range range) {
        return new Tile(Selection.asColumn(view, Range.extent(range, "range")).load(ValueType.FLOAT));
    }

    /** Returns a region of a matrix that may reach outside it, and holds {@code fill}, rounded to float, there. */
    public Tile loadPadded(Range rows, Range cols, double fill) {
        return new Tile(padded(ValueType.FLOAT, rows, cols, fill));
    }

    /**
     * Returns the tile whose row i is {@code cols} of the row of this matrix that element i of {@code indexColumn}
     * names. The index column's column axis must be a unit axis, and its row axis becomes the result's.
     */
    public Tile gatherRows(IntTile indexColumn, Range cols) {
        return new Tile(namedRows(indexColumn, cols).load(ValueType.FLOAT));
    }

    /** Returns as floats the elements of a vector that {@code indices} names, in that tile's shape. */
    public Tile gather(IntTile indices) {
        return new Tile(namedElements(indices).load(ValueType.FLOAT));
    }

    /** Returns a region of a matrix as doubles, with two range axes. */
    public DoubleTile loadDoubles(Range rows, Range cols) {
        return new DoubleTile(region(rows, cols).load(ValueType.DOUBLE));
    }

    /** Returns part of one row of a matrix as doubles. Its row axis is a unit axis. */
    public DoubleTile loadDoubles(int row, Range cols) {
        return new DoubleTile(region(row, cols).load(ValueType.DOUBLE));
    }

    /** Returns part of one column of a matrix as doubles. Its column axis is a unit axis. */
    public DoubleTile loadDoubles(Range rows, int col) {
        return new DoubleTile(region(rows, col).load(ValueType.DOUBLE));
    }

    /** Returns part of a vector as a row of doubles, whose row axis is a unit axis. */
    public DoubleTile loadDoublesAsRow(Range range) {
        return new DoubleTile(
                Selection.asRow(view, Range.extent(range, "range")).load(ValueType.DOUBLE));
    }

    /** Returns part of a vector as a column of doubles, whose column axis is a unit axis. */
    public DoubleTile loadDoublesAsColumn(Range range) {
        return new DoubleTile(
                Selection.asColumn(view, Range.extent(range, "range")).load(ValueType.DOUBLE));
    }

    /** Returns as doubles a region of a matrix that may reach outside it, and holds {@code fill} there. */
    public DoubleTile loadDoublesPadded(Range rows, Range cols, double fill) {
        return new DoubleTile(padded(ValueType.DOUBLE, rows, cols, fill));
    }

    /** Like {@link #gatherRows}, as doubles. */
    public DoubleTile gatherDoubleRows(IntTile indexColumn, Range cols) {
        return new DoubleTile(namedRows(indexColumn, cols).load(ValueType.DOUBLE));
    }

    /** Returns as doubles the elements of a vector that {@code indices} names, in that tile's shape. */
    public DoubleTile gatherDoubles(IntTile indices) {
        return new DoubleTile(namedElements(indices).load(ValueType.DOUBLE));
    }

    /** Returns a region of a matrix as ints, with two range axes. */
    public IntTile loadInts(Range rows, Range cols) {
        return new IntTile(region(rows, cols).load(ValueType.INT));
    }

    /** Returns part of one row of a matrix as ints. Its row axis is a unit axis. */
    public IntTile loadInts(int row, Range cols) {
        return new IntTile(region(row, cols).load(ValueType.INT));
    }

    /** Returns part of one column of a matrix as ints. Its column axis is a unit axis. */
    public IntTile loadInts(Range rows, int col) {
        return new IntTile(region(rows, col).load(ValueType.INT));
    }

    /** Returns part of a vector as a row of ints, whose row axis is a unit axis. */
    public IntTile loadIntsAsRow(Range range) {
        return new IntTile(Selection.asRow(view, Range.extent(range, "range")).load(ValueType.INT));
    }

    /** Returns part of a vector as a column of ints, whose column axis is a unit axis. */
    public IntTile loadIntsAsColumn(Range range) {
        return new IntTile(
                Selection.asColumn(view, Range.extent(range, "range")).load(ValueType.INT));
    }

    /** Returns as ints the elements of a vector that {@code indices} names, in that tile's shape. */
    public IntTile gatherInts(IntTile indices) {
        return new IntTile(namedElements(indices).load(ValueType.INT));
    }

    /** Stores a tile of floats to a region of a matrix. */
    public void store(Range rows, Range cols, Tile tile) {
        region(rows, cols).store("store", Tile.elements(tile, "tile"));
    }

    /** Stores one row of floats to part of a row of a matrix. */
    public void store(int row, Range cols, Tile tile) {
        region(row, cols).store("store", Tile.elements(tile, "tile"));
    }

    /** Stores one column of floats to part of a column of a matrix. */
    public void store(Range rows, int col, Tile tile) {
        region(rows, col).store("store", Tile.elements(tile, "tile"));
    }

    /** Stores a row or a column of floats, which is a tile with a unit axis, to part of a vector. */
    public void store(Range range, Tile tile) {
        PlainTile elements = Tile.elements(tile, "tile");
        run(range, elements).store("store", elements);
    }

    /** Adds a tile of floats to a region of a matrix. */
    public void storeAdd(Range rows, Range cols, Tile tile) {
        region(rows, cols).add("storeAdd", Tile.elements(tile, "tile"));
    }

    /** Adds one row of floats to part of a row of a matrix. */
    public void storeAdd(int row, Range cols, Tile tile) {
        region(row, cols).add("storeAdd", Tile.elements(tile, "tile"));
    }

    /** Adds one column of floats to part of a column of a matrix. */
    public void storeAdd(Range rows, int col, Tile tile) {
        region(rows, col).add("storeAdd", Tile.elements(tile, "tile"));
    }

    /** Adds a row or a column of floats, which is a tile with a unit axis, to part of a vector. */
    public void storeAdd(Range range, Tile tile) {
        PlainTile elements = Tile.elements(tile, "tile");
        run(range, elements).add("storeAdd", elements);
    }

    /**
     * Adds row i of a tile to {@code cols} of the row of this matrix that element i of {@code indexColumn} names. Rows
     * are added and stored one by one, in order, so indices may repeat. If an index is outside the matrix, nothing is
     * written.
     */
    public void scatterAddRows(IntTile indexColumn, Range cols, Tile tile) {
        namedRows(indexColumn, cols).add("scatterAddRows", Tile.elements(tile, "tile"));
    }

    /**
     * Stores each element of a tile where the same element of {@code indices} says in this vector. They go in row-major
     * order, so the last wins where indices repeat. If an index is outside the vector, nothing is written.
     */
    public void scatter(IntTile indices, Tile tile) {
        namedElements(indices).store("scatter", Tile.elements(tile, "tile"));
    }

    /** Like {@link #scatter(IntTile, Tile)}, but adds the elements one by one, so repeated indices accumulate. */
    public void scatterAdd(IntTile indices, Tile tile) {
        namedElements(indices).add("scatterAdd", Tile.elements(tile, "tile"));
    }

    /** Stores a tile of doubles to a region of a matrix. */
    public void store(Range rows, Range cols, DoubleTile tile) {
        region(rows, cols).store("store", DoubleTile.elements(tile, "tile"));
    }

    /** Stores one row of doubles to part of a row of a matrix. */
    public void store(int row, Range cols, DoubleTile tile) {
        region(row, cols).store("store", DoubleTile.elements(tile, "tile"));
    }

    /** Stores one column of doubles to part of a column of a matrix. */
    public void store(Range rows, int col, DoubleTile tile) {
        region(rows, col).store("store", DoubleTile.elements(tile, "tile"));
    }

    /** Stores a row or a column of doubles, which is a tile with a unit axis, to part of a vector. */
    public void store(Range range, DoubleTile tile) {
        PlainTile elements = DoubleTile.elements(tile, "tile");
        run(range, elements).store("store", elements);
    }

    /** Adds a tile of doubles to a region of a matrix. */
    public void storeAdd(Range rows, Range cols, DoubleTile tile) {
        region(rows, cols).add("storeAdd", DoubleTile.elements(tile, "tile"));
    }

    /** Adds one row of doubles to part of a row of a matrix. */
    public void storeAdd(int row, Range cols, DoubleTile tile) {
        region(row, cols).add("storeAdd", DoubleTile.elements(tile, "tile"));
    }

    /** Adds one column of doubles to part of a column of a matrix. */
    public void storeAdd(Range rows, int col, DoubleTile tile) {
        region(rows, col).add("storeAdd", DoubleTile.elements(tile, "tile"));
    }

    /** Adds a row or a column of doubles, which is a tile with a unit axis, to part of a vector. */
    public void storeAdd(Range range, DoubleTile tile) {
        PlainTile elements = DoubleTile.elements(tile, "tile");
        run(range, elements).add("storeAdd", elements);
    }

    /** Like {@link #scatterAddRows(IntTile, Range, Tile)}, for doubles. */
    public void scatterAddRows(IntTile indexColumn, Range cols, DoubleTile tile) {
        namedRows(indexColumn, cols).add("scatterAddRows", DoubleTile.elements(tile, "tile"));
    }

    /** Like {@link #scatter(IntTile, Tile)}, for doubles. */
    public void scatter(IntTile indices, DoubleTile tile) {
        namedElements(indices).store("scatter", DoubleTile.elements(tile, "tile"));
    }

    /** Like {@link #scatterAdd(IntTile, Tile)}, for doubles. */
    public void scatterAdd(IntTile indices, DoubleTile tile) {
        namedElements(indices).add("scatterAdd", DoubleTile.elements(tile, "tile"));
    }

    /** Stores a tile of ints to a region of a matrix. */
    public void store(Range rows, Range cols, IntTile tile) {
        region(rows, cols).store("store", IntTile.elements(tile, "tile"));
    }

    /** Stores one row of ints to part of a row of a matrix. */
    public void store(int row, Range cols, IntTile tile) {
        region(row, cols).store("store", IntTile.elements(tile, "tile"));
    }

    /** Stores one column of ints to part of a column of a matrix. */
    public void store(Range rows, int col, IntTile tile) {
        region(rows, col).store("store", IntTile.elements(tile, "tile"));
    }

    /** Stores a row or a column of ints, which is a tile with a unit axis, to part of a vector. */
    public void store(Range range, IntTile tile) {
        PlainTile elements = IntTile.elements(tile, "tile");
        run(range, elements).store("store", elements);
    }

    /** Adds a tile of ints to a region of a matrix. */
    public void storeAdd(Range rows, Range cols, IntTile tile) {
        region(rows, cols).add("storeAdd", IntTile.elements(tile, "tile"));
    }

    /** Adds one row of ints to part of a row of a matrix. */
    public void storeAdd(int row, Range cols, IntTile tile) {
        region(row, cols).add("storeAdd", IntTile.elements(tile, "tile"));
    }

    /** Adds one column of ints to part of a column of a matrix. */
    public void storeAdd(Range rows, int col, IntTile tile) {
        region(rows, col).add("storeAdd", IntTile.elements(tile, "tile"));
    }

    /** Adds a row or a column of ints, which is a tile with a unit axis, to part of a vector. */
    public void storeAdd(Range range, IntTile tile) {
        PlainTile elements = IntTile.elements(tile, "tile");
        run(range, elements).add("storeAdd", elements);
    }

    /** Like {@link #scatter(IntTile, Tile)}, for ints. */
    public void scatter(IntTile indices, IntTile tile) {
        namedElements(indices).store("scatter", IntTile.elements(tile, "tile"));
    }

    /** Like {@link #scatterAdd(IntTile, Tile)}, for ints. */
    public void scatterAdd(IntTile indices, IntTile tile) {
        namedElements(indices).add("scatterAdd", IntTile.elements(tile, "tile"));
    }

    /** Adds {@code amount} to an element of this {@code I32} vector each time that {@code indices} names it. */
    public void scatterAdd(IntTile indices, int amount) {
        namedElements(indices).count(amount);
    }

    /** Returns the type and the shape, like {@code Tensor F32 [2, 3]}. */
    @Override
    public String toString() {
        return "Tensor " + dtype() + " " + Arrays.toString(shape()) + (view.isPacked() ? " packed" : "");
    }

    private Selection region(Range rows, Range cols) {
        return Selection.of(view, Range.extent(rows, "rows"), Range.extent(cols, "cols"));
    }

    private Selection region(int row, Range cols) {
        return Selection.of(view, Extent.at(row), Range.extent(cols, "cols"));
    }

    private Selection region(Range rows, int col) {
        return Selection.of(view, Range.extent(rows, "rows"), Extent.at(col));
    }

    private Selection run(Range range, PlainTile toStore) {
        return Selection.toHold(view, Range.extent(range, "range"), toStore);
    }

    private Selection namedRows(IntTile indexColumn, Range cols) {
        return Selection.ofRows(view, IntTile.elements(indexColumn, "indexColumn"), Range.extent(cols, "cols"));
    }

    private Selection namedElements(IntTile indices) {
        return Selection.ofElements(view, IntTile.elements(indices, "indices"));
    }

    private PlainTile padded(ValueType type, Range rows, Range cols, double fill) {
        return Selection.loadPadded(type, view, Range.extent(rows, "rows"), Range.extent(cols, "cols"), fill);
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
            throw Fault.at(
                    null, "the " + view.count() + " elements of " + this + " do not fit in an array; copy out slices");
        }
        return Objects.requireNonNull(to(dtype).view.storage(null).array());
    }
}

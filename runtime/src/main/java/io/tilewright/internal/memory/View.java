package io.tilewright.internal.memory;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A mutable n-dimensional strided window on a {@link Storage}. Generated code keeps one for each tensor variable and
 * rewrites it in place, so a source may be the view itself. A new view is <i>absent</i>, as is one bound to a null
 * argument: only using it fails. Shape arrays are never retained.
 */
public final class View extends Layout implements Elements {
    /** Where {@link #reshape} works, since the strides that it reads may be this view's own. */
    private long @Nullable [] spareStrides;

    /** Why {@link EarlyViews} could not take this view. */
    @Nullable
    KernelException refusal;

    public View() {}

    /** A view of all of {@code storage}, whose elements the shape must match; no shape means a vector. */
    public static View of(Storage storage, int[] shape, @Nullable String at) {
        return exactly(storage, 0, storage.capacity(), shape, at);
    }

    /** Like {@link #of(Storage, int[], String)}. A heap segment over an array of the type becomes that array. */
    public static View of(MemorySegment segment, DType type, int[] shape, @Nullable String at) {
        Storage.requireWhole(type, segment, "a segment");
        Storage general = Storage.ofSegment(type, segment);
        Object array = segment.heapBase().orElse(null);
        long count = general.capacity();
        // A heap segment that has a lifetime or an owner of its own stays a segment, so that they are still checked.
        if (array != null && Storage.isArrayFor(type, array) && !general.isConfined()) {
            if (general.hasBlocks()) {
                return exactly(Storage.ofBlocks(type, segment, (byte[]) array), 0, count, shape, at);
            }
            if (segment.address() % DTypes.bytes(type) == 0) {
                return exactly(Storage.ofArray(type, array), DTypes.count(type, segment.address()), count, shape, at);
            }
        }
        return exactly(general, 0, count, shape, at);
    }

    /** A contiguous view of new, zeroed memory. */
    public static View zeros(DType type, int[] shape, @Nullable String at) {
        View view = new View();
        view.wrap(Storage.allocate(type, Shapes.count(shape, at), at), 0, shape, at);
        view.zero(true);
        return view;
    }

    private static View exactly(Storage storage, long offset, long count, int[] shape, @Nullable String at) {
        if (shape.length == 0 && count > Integer.MAX_VALUE) {
            throw Fault.at(at, count + " elements are too many for one axis: give a shape");
        }
        int[] sizes = shape.length == 0 ? new int[] {(int) count} : shape;
        BlockViews.requireShape(storage.type(), sizes, sizes.length, at);
        if (Shapes.count(sizes, at) != count) {
            String blocks = storage.hasBlocks() ? ", in blocks of " + BlockFormat.bytes(storage.type()) + " bytes" : "";
            throw countDiffers(sizes, "the memory holds " + count + blocks, at);
        }
        View view = new View();
        view.wrap(storage, offset, sizes, at);
        return view;
    }

    /** Becomes a contiguous view of {@code memory} from element {@code first} on; the memory may be longer. */
    public void wrap(Storage memory, long first, int[] shape, @Nullable String at) {
        long count = Shapes.count(shape, at);
        if (first < 0 || count > memory.capacity() - first) {
            throw countDiffers(shape, "the memory holds " + (memory.capacity() - first), at);
        }
        BlockViews.requireShape(memory.type(), shape, shape.length, at);
        becomeDense(memory, first, shape, shape.length);
    }

    /** Becomes a contiguous view of the start of {@code memory}, which must be long enough, shaped like {@code model}. */
    public void wrapLike(Storage memory, View model, @Nullable String at) {
        wrapLike(memory, 0, model, at);
    }

    /** The same from element {@code first} on. */
    public void wrapLike(Storage memory, long first, View model, @Nullable String at) {
        BlockViews.requireShape(memory.type(), model.sizes, model.ndim(at), at);
        becomeDense(memory, first, model.sizes, model.ndim);
    }

    public void set(View source) {
        assign(source, source.name);
    }

    /** Becomes {@code source}, or absent for null, under the name that messages will use. */
    public void bind(@Nullable View source, @Nullable String argument) {
        if (source == null) {
            clear();
            name = argument;
        } else {
            assign(source, argument);
        }
    }

    /** Becomes absent, and lets go of the memory. */
    public void clear() {
        name = null;
        refusal = null;
        release();
    }

    /** Like {@link #clear}, but keeps the name, so that binding the same argument again need not store it. */
    public void release() {
        storage = null;
        ndim = ABSENT;
        packed = false;
        writesForbidden = false;
    }

    /** Makes this view, and the views that are then taken of it, read-only. */
    public void forbidWrites() {
        writesForbidden = true;
    }

    public void select(View source, int axis, int index, @Nullable String at) {
        source.size(axis, at);
        if (axis >= source.ndim - 2) {
            source.requireStrided(at);
        }
        source.requireIndex(axis, index, at);
        BlockViews.requireWhole(source, axis, index, 1, at);
        set(source);
        offset += index * strides[axis];
        ndim--;
        for (int later = axis; later < ndim; later++) {
            sizes[later] = sizes[later + 1];
            strides[later] = strides[later + 1];
        }
    }

    public void slice(View source, int axis, int start, int size, @Nullable String at) {
        source.size(axis, at);
        source.requireStrided(at);
        source.requireRun(axis, start, size, at);
        BlockViews.requireWhole(source, axis, start, size, at);
        set(source);
        offset += start * strides[axis];
        sizes[axis] = size;
    }

    /** Becomes {@code source} with its last two axes exchanged. */
    public void transpose(View source, @Nullable String at) {
        if (source.ndim(at) < 2) {
            throw source.fault("needs two axes to be transposed, but its shape is " + source.shapeText(), at);
        }
        source.requireStrided(at);
        set(source);
        exchange(ndim - 2, ndim - 1);
    }

    /** Exchanges two axes of a view that has strides. */
    public void exchange(int axis, int other) {
        int size = sizes[axis];
        long stride = strides[axis];
        sizes[axis] = sizes[other];
        strides[axis] = strides[other];
        sizes[other] = size;
        strides[other] = stride;
    }

    /** Becomes the elements of {@code source}, in row-major order, in another shape; fails if that needs a copy. */
    public void reshape(View source, int[] shape, @Nullable String at) {
        Storage memory = source.storage(at);
        source.requireStrided(at);
        if (Shapes.count(shape, at) != source.count()) {
            throw countDiffers(
                    shape, source.describe() + " has " + source.count() + ", in shape " + source.shapeText(), at);
        }
        String sourceName = source.name;
        boolean forbidden = source.writesForbidden;
        if (source.isContiguous() && !memory.hasBlocks()) {
            becomeDense(memory, source.offset, shape, shape.length);
        } else {
            if (spareStrides == null || spareStrides.length < shape.length) {
                spareStrides = new long[shape.length];
            }
            if (source.isContiguous()) {
                Shapes.denseStrides(shape, shape.length, memory.hasBlocks(), spareStrides);
            } else if (!Shapes.reshapedStrides(source, shape, spareStrides)) {
                throw source.needsCopy(shape, at);
            }
            BlockViews.requireWhole(source, shape, spareStrides, at);
            becomeDense(memory, source.offset, shape, shape.length);
            System.arraycopy(spareStrides, 0, strides, 0, ndim);
        }
        name = sourceName;
        writesForbidden = forbidden;
    }

    /** Copies and converts all elements of {@code other}, which has the same shape and may overlap this view. */
    public void copyFrom(View other, @Nullable String at) {
        writable(at);
        other.readable(at);
        if (!hasShapeOf(other)) {
            throw Fault.at(at, "the shapes of copyFrom differ: " + shapeText() + " and " + other.shapeText());
        }
        Copies.copy(other, this, at);
    }

    public void fill(double value, @Nullable String at) {
        Copies.fill(this, Conversions.bitsOfDouble(settable("fill", at).type(), value));
    }

    /** Sets a contiguous view to zeros; {@code fresh} says that its bytes are zero already. */
    public void zero(boolean fresh) {
        Storage memory = storage(null);
        if (memory.hasBlocks()) {
            BlockFormat.zero(memory, offset, count());
        } else if (!fresh) {
            Copies.fill(this, 0);
        }
    }

    @Override
    public float get(int i, @Nullable String at) {
        return readableAsFloat(at).getFloat(element(i, at));
    }

    @Override
    public void set(int i, float value, @Nullable String at) {
        settable("set", at).setFloat(element(i, at), value);
    }

    @Override
    public float get(int i, int j, @Nullable String at) {
        return readableAsFloat(at).getFloat(element(i, j, at));
    }

    @Override
    public void set(int i, int j, float value, @Nullable String at) {
        settable("set", at).setFloat(element(i, j, at), value);
    }

    @Override
    public int getInt(int i, @Nullable String at) {
        return (int) readableAsInt(at).getBits(element(i, at));
    }

    @Override
    public void setInt(int i, int value, @Nullable String at) {
        settable("set", at).setLong(element(i, at), value);
    }

    @Override
    public int getInt(int i, int j, @Nullable String at) {
        return (int) readableAsInt(at).getBits(element(i, j, at));
    }

    @Override
    public void setInt(int i, int j, int value, @Nullable String at) {
        settable("set", at).setLong(element(i, j, at), value);
    }

    @Override
    public long getLong(int i, @Nullable String at) {
        return readableAsLong(at).getBits(element(i, at));
    }

    @Override
    public void setLong(int i, long value, @Nullable String at) {
        settable("set", at).setLong(element(i, at), value);
    }

    @Override
    public long getLong(int i, int j, @Nullable String at) {
        return readableAsLong(at).getBits(element(i, j, at));
    }

    @Override
    public void setLong(int i, int j, long value, @Nullable String at) {
        settable("set", at).setLong(element(i, j, at), value);
    }

    @Override
    public double getDouble(int i, @Nullable String at) {
        return readableAsDouble(at).getDouble(element(i, at));
    }

    @Override
    public void setDouble(int i, double value, @Nullable String at) {
        settable("set", at).setDouble(element(i, at), value);
    }

    @Override
    public double getDouble(int i, int j, @Nullable String at) {
        return readableAsDouble(at).getDouble(element(i, j, at));
    }

    @Override
    public void setDouble(int i, int j, double value, @Nullable String at) {
        settable("set", at).setDouble(element(i, j, at), value);
    }

    private Storage readableAsFloat(@Nullable String at) {
        Storage memory = readable(at);
        if (!DTypes.fitsFloat(memory.type())) {
            throw inexact("get", at);
        }
        return memory;
    }

    private Storage readableAsInt(@Nullable String at) {
        Storage memory = readable(at);
        if (!DTypes.fitsInt(memory.type())) {
            throw inexact("getInt", at);
        }
        return memory;
    }

    private Storage readableAsLong(@Nullable String at) {
        Storage memory = readable(at);
        if (!DTypes.isInteger(memory.type())) {
            throw inexact("getLong", at);
        }
        return memory;
    }

    private Storage readableAsDouble(@Nullable String at) {
        Storage memory = readable(at);
        if (!DTypes.fitsDouble(memory.type())) {
            throw inexact("getDouble", at);
        }
        return memory;
    }

    private long element(int i, @Nullable String at) {
        requireAxes(1, at);
        requireIndex(0, i, at);
        return offset + i * strides[0];
    }

    private long element(int i, int j, @Nullable String at) {
        requireAxes(2, at);
        requireIndex(0, i, at);
        requireIndex(1, j, at);
        return indexOf(i, j);
    }

    /** References are compared first because storing one costs a garbage collector's barrier. */
    @SuppressWarnings("ReferenceEquality")
    private void assign(View source, @Nullable String newName) {
        if (storage != source.storage) {
            storage = source.storage;
        }
        if (name != newName) {
            name = newName;
        }
        offset = source.offset;
        packed = source.packed;
        writesForbidden = source.writesForbidden;
        setAxisCount(source.ndim);
        // Nearly every tensor has at most two axes, which are cheaper to copy without a loop.
        sizes[0] = source.sizes[0];
        sizes[1] = source.sizes[1];
        strides[0] = source.strides[0];
        strides[1] = source.strides[1];
        for (int axis = 2; axis < ndim; axis++) {
            sizes[axis] = source.sizes[axis];
            strides[axis] = source.strides[axis];
        }
    }

    void becomeDense(Storage memory, long first, int[] shape, int axes) {
        storage = memory;
        name = null;
        offset = first;
        packed = false;
        writesForbidden = false;
        setAxisCount(axes);
        System.arraycopy(shape, 0, sizes, 0, axes);
        Shapes.denseStrides(sizes, axes, memory.hasBlocks(), strides);
    }

    private void setAxisCount(int axes) {
        if (axes > sizes.length) {
            sizes = new int[axes];
            strides = new long[axes];
        }
        ndim = axes;
    }

    private void requireStrided(@Nullable String at) {
        if (packed) {
            throw fault(
                    "is packed, and so has no views but a select from a stack: take the view first, then pack it", at);
        }
    }

    private KernelException inexact(String getter, @Nullable String at) {
        DType type = type(at);
        String better = DTypes.isInteger(type)
                ? (DTypes.fitsInt(type) ? "getInt" : "getLong")
                : DTypes.fitsFloat(type) ? "get" : "getDouble";
        return wrongType(getter + " cannot return every such value exactly; use " + better, at);
    }

    private KernelException needsCopy(int[] shape, @Nullable String at) {
        return fault(
                "cannot be reshaped from " + shapeText() + " to " + Arrays.toString(shape)
                        + " without a copy; copy it first with to(dtype)",
                at);
    }

    private static KernelException countDiffers(int[] shape, String actual, @Nullable String at) {
        return Fault.at(
                at,
                "the shape " + Arrays.toString(shape) + " has " + Shapes.count(shape, at) + " elements, but " + actual);
    }
}

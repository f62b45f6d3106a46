package io.tilewright.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.tilewright.DType;
import io.tilewright.internal.fault.Fault;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A flat run of typed elements in an array or a segment. Its element methods check no more than the JVM does. Indices
 * count elements, also for a block type, whose elements can be read as numbers but have no bits and cannot be set.
 */
public final class Storage {
    /** The longest array that every JVM can make. */
    public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private final DType type;
    private MemorySegment segment;
    private @Nullable Object array;
    private float @Nullable [] floats;
    private @Nullable Object heapBase;
    private final boolean confined;
    private final long capacity;

    /** The bytes of an element or a block, and the logarithm of the elements in it. */
    private final int unitBytes;

    private final int unitShift;

    private final boolean blocksInPanels;

    private Storage(DType type, MemorySegment segment, @Nullable Object array) {
        this(type, segment, array, false);
    }

    private Storage(DType type, MemorySegment segment, @Nullable Object array, boolean blocksInPanels) {
        this.blocksInPanels = blocksInPanels;
        this.type = type;
        this.segment = segment;
        this.array = array;
        this.capacity = DTypes.count(type, segment.byteSize());
        this.unitBytes = (int) DTypes.bytes(type, 1);
        this.unitShift = DTypes.hasBlocks(type) ? Integer.numberOfTrailingZeros(BlockFormat.LENGTH) : 0;
        this.floats = array instanceof float[] values ? values : null;
        this.heapBase = array != null ? array : segment.heapBase().orElse(null);
        this.confined = array == null && !segment.isAccessibleBy(Stranger.THREAD);
    }

    /** All of {@code array}, which must be the primitive array for {@code type} (short[] for the half types). */
    public static Storage ofArray(DType type, Object array) {
        if (!isArrayFor(type, array)) {
            throw Fault.at(null, "a " + array.getClass().getSimpleName() + " cannot hold " + type + " elements");
        }
        MemorySegment segment = switch (type) {
            case F32 -> MemorySegment.ofArray((float[]) array);
            case F16, BF16 -> MemorySegment.ofArray((short[]) array);
            case I8, U8, Q8_0, Q4_0 -> MemorySegment.ofArray((byte[]) array);
            case I32 -> MemorySegment.ofArray((int[]) array);
            case F64 -> MemorySegment.ofArray((double[]) array);
            case I64 -> MemorySegment.ofArray((long[]) array);
        };
        requireWhole(type, segment, "an array");
        return new Storage(type, segment, array);
    }

    /** All of {@code segment}, in native byte order and at any alignment. */
    public static Storage ofSegment(DType type, MemorySegment segment) {
        return new Storage(type, segment, null);
    }

    /** Blocks in a segment that lies anywhere in {@code array}. */
    static Storage ofBlocks(DType type, MemorySegment segment, byte[] array) {
        return new Storage(type, segment, array);
    }

    /** Fails unless the memory ends where an element or a block does. */
    static void requireWhole(DType type, MemorySegment memory, String kind) {
        long unit = DTypes.bytes(type, 1);
        if (memory.byteSize() % unit != 0) {
            String units = DTypes.hasBlocks(type) ? " blocks, which have " + unit + " bytes each" : " elements";
            throw Fault.at(null, kind + " of " + memory.byteSize() + " bytes is no whole number of " + type + units);
        }
    }

    /** New zeroed memory: an array, or garbage-collected native memory for more elements than an array holds. */
    public static Storage allocate(DType type, long count, @Nullable String at) {
        try {
            long length = DTypes.hasBlocks(type) ? DTypes.bytes(type, count) : count;
            if (Math.max(count, length) > MAX_ARRAY_LENGTH) {
                return ofSegment(type, Arena.ofAuto().allocate(DTypes.bytes(type, count), 64));
            }
            return ofArray(type, newArray(type, (int) length));
        } catch (OutOfMemoryError e) {
            throw Fault.at(at, "there is not enough memory for " + count + " " + type + " elements", e);
        }
    }

    /** New memory for a packed matrix, which must fit an array. */
    static Storage allocatePanels(DType type, int count, @Nullable String at) {
        Storage memory = allocate(type, count, at);
        return new Storage(type, memory.segment, memory.array, memory.hasBlocks());
    }

    private static Object newArray(DType type, int length) {
        return switch (type) {
            case F32 -> new float[length];
            case F16, BF16 -> new short[length];
            case I8, U8, Q8_0, Q4_0 -> new byte[length];
            case I32 -> new int[length];
            case F64 -> new double[length];
            case I64 -> new long[length];
        };
    }

    static boolean isArrayFor(DType type, Object array) {
        return switch (type) {
            case F32 -> array instanceof float[];
            case F16, BF16 -> array instanceof short[];
            case I8, U8, Q8_0, Q4_0 -> array instanceof byte[];
            case I32 -> array instanceof int[];
            case F64 -> array instanceof double[];
            case I64 -> array instanceof long[];
        };
    }

    /** Copies the elements of a shared segment to the heap, where every view of them then finds them. No other thread may be using it. */
    public void moveToHeap(@Nullable String at) {
        Storage copy = allocate(type, capacity(), at);
        copy.segment.copyFrom(segment);
        segment = copy.segment;
        array = copy.array;
        floats = copy.floats;
        heapBase = copy.heapBase;
    }

    public DType type() {
        return type;
    }

    /** How many elements there are. */
    public long capacity() {
        return capacity;
    }

    public boolean hasBlocks() {
        return unitShift != 0;
    }

    /** Whether it has blocks that lie as {@link BlockPanels} says. */
    boolean hasBlocksInPanels() {
        return blocksInPanels;
    }

    /** The memory as a segment, also where it is an array. */
    public MemorySegment segment() {
        return segment;
    }

    /** Where an element, or the block that holds it, starts in the {@link #segment()}. */
    public long byteOffset(long index) {
        return (index >> unitShift) * unitBytes;
    }

    /** The same in the {@link #array()}. Blocks may start anywhere in theirs, so only this method can find them. */
    public int arrayIndex(long index) {
        return (int) (hasBlocks() ? address(index) : index);
    }

    /**
     * The primitive array, or null if the memory is only a segment. Its index i is element i, unless it holds blocks: see
     * {@link #arrayIndex}.
     */
    public @Nullable Object array() {
        return array;
    }

    /** {@link #array()} if it is a float[], or else null. */
    public float @Nullable [] floats() {
        return floats;
    }

    /** The array that the memory lies in, of any type; null for native memory and for read-only heap segments. */
    public @Nullable Object heapBase() {
        return heapBase;
    }

    /** Where an element, or the block that holds it, starts: a native address, or a byte offset in the heap base. */
    public long address(long index) {
        return segment.address() + byteOffset(index);
    }

    public boolean isNative() {
        return array == null && segment.isNative();
    }

    /** Whether only one thread may touch the memory. */
    public boolean isConfined() {
        return confined;
    }

    /** The element's bit pattern, sign-extended unless it is U8: for an integer type, its value. */
    public long getBits(long index) {
        if (array == null) {
            return getSegmentBits(index);
        }
        return switch (type) {
            case F32 -> Float.floatToRawIntBits(((float[]) array)[(int) index]);
            case F16, BF16 -> ((short[]) array)[(int) index];
            case I8 -> ((byte[]) array)[(int) index];
            case U8 -> Byte.toUnsignedInt(((byte[]) array)[(int) index]);
            case I32 -> ((int[]) array)[(int) index];
            case F64 -> Double.doubleToRawLongBits(((double[]) array)[(int) index]);
            case I64 -> ((long[]) array)[(int) index];
            case Q8_0, Q4_0 -> throw Conversions.noBits(type);
        };
    }

    public void setBits(long index, long bits) {
        if (array == null) {
            setSegmentBits(index, bits);
            return;
        }
        switch (type) {
            case F32 -> ((float[]) array)[(int) index] = Float.intBitsToFloat((int) bits);
            case F16, BF16 -> ((short[]) array)[(int) index] = (short) bits;
            case I8, U8 -> ((byte[]) array)[(int) index] = (byte) bits;
            case I32 -> ((int[]) array)[(int) index] = (int) bits;
            case F64 -> ((double[]) array)[(int) index] = Double.longBitsToDouble(bits);
            case I64 -> ((long[]) array)[(int) index] = bits;
            case Q8_0, Q4_0 -> throw Conversions.noBits(type);
        }
    }

    private long getSegmentBits(long index) {
        return switch (DTypes.bytes(type)) {
            case 1 -> segment.get(JAVA_BYTE, index) & (type == DType.U8 ? 0xff : -1);
            case 2 -> segment.getAtIndex(JAVA_SHORT_UNALIGNED, index);
            case 4 -> segment.getAtIndex(JAVA_INT_UNALIGNED, index);
            default -> segment.getAtIndex(JAVA_LONG_UNALIGNED, index);
        };
    }

    private void setSegmentBits(long index, long bits) {
        switch (DTypes.bytes(type)) {
            case 1 -> segment.set(JAVA_BYTE, index, (byte) bits);
            case 2 -> segment.setAtIndex(JAVA_SHORT_UNALIGNED, index, (short) bits);
            case 4 -> segment.setAtIndex(JAVA_INT_UNALIGNED, index, (int) bits);
            default -> segment.setAtIndex(JAVA_LONG_UNALIGNED, index, bits);
        }
    }

    /** The element, exactly if the type {@linkplain DTypes#fitsFloat fits a float}. */
    public float getFloat(long index) {
        return floats != null ? floats[(int) index] : (float) getDouble(index);
    }

    public double getDouble(long index) {
        return hasBlocks() ? BlockFormat.element(this, index) : Conversions.doubleOfBits(type, getBits(index));
    }

    public void setFloat(long index, float value) {
        if (floats != null) {
            floats[(int) index] = value;
        } else {
            setDouble(index, value);
        }
    }

    public void setDouble(long index, double value) {
        setBits(index, Conversions.bitsOfDouble(type, value));
    }

    public void setLong(long index, long value) {
        setBits(index, Conversions.bitsOfLong(type, value));
    }

    /** A thread that never runs and so owns no arena: only a confined segment refuses it. */
    private static final class Stranger {
        static final Thread THREAD = Thread.ofPlatform()
                .name("tilewright-never-started")
                .inheritInheritableThreadLocals(false)
                .unstarted(() -> {});

        private Stranger() {}
    }
}

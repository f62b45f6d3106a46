package io.tilewright.internal.ranks.transport;

import io.tilewright.DType;
import io.tilewright.collective.ReduceOp;
import io.tilewright.internal.memory.BlockViews;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The signature of one rank's call, as a few ints that are rewritten in place. The head and the <i>common</i> words
 * must be equal on all ranks; the <i>own</i> words after them tell the others what only this rank knows.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals pass only between ranks that run the same build.
public final class CallSignature {
    /** The most bytes that {@link #write} fills. */
    public static final int MAX_BYTES = Integer.BYTES * (Cluster.MAX_RANKS + 8);

    /** A size that differs from rank to rank. */
    public static final int ANY = -1;

    private static final Operation[] OPERATIONS = Operation.values();
    private static final DType[] TYPES = DType.values();
    private static final ReduceOp[] REDUCTIONS = ReduceOp.values();

    private static final int LENGTHS = 0;
    private static final int CODES = 1;
    private static final int CONTEXT = 2;
    private static final int ARGUMENT = 3;
    private static final int HEAD = 4;
    private static final int TYPE_SHIFT = 8;
    private static final int REDUCTION_SHIFT = 16;
    private static final int TURNED_AXIS_SHIFT = 24;
    private static final int BYTE = 0xff;

    private int[] words = new int[HEAD + 4];
    private int commonEnd = HEAD;
    private int length = HEAD;

    /** Starts a call on the communicator that {@code context} stands for. */
    public CallSignature begin(Operation operation, int context, int argument) {
        words[CODES] = operation.ordinal();
        words[CONTEXT] = context;
        words[ARGUMENT] = argument;
        commonEnd = HEAD;
        length = HEAD;
        return this;
    }

    public CallSignature type(DType type) {
        words[CODES] |= (type.ordinal() + 1) << TYPE_SHIFT;
        return this;
    }

    /** Blocks move as they are, so they must run the same way on all ranks. */
    public CallSignature turnedAxis(int axis) {
        words[CODES] |= (axis - BlockViews.NONE) << TURNED_AXIS_SHIFT;
        return this;
    }

    public CallSignature reduction(ReduceOp reduction) {
        words[CODES] |= (reduction.ordinal() + 1) << REDUCTION_SHIFT;
        return this;
    }

    /** Adds a word that must be equal on all ranks; these come before any own word. */
    public CallSignature addCommon(int word) {
        addOwn(word);
        commonEnd = length;
        return this;
    }

    public CallSignature addOwn(int word) {
        reserve(length + 1);
        words[length++] = word;
        return this;
    }

    public int own(int index) {
        return words[commonEnd + index];
    }

    /** Adds two own words. */
    public CallSignature addOwnLong(long value) {
        return addOwn((int) (value >> Integer.SIZE)).addOwn((int) value);
    }

    public long ownLong(int index) {
        return longAt(commonEnd + index);
    }

    private long longAt(int word) {
        return (long) words[word] << Integer.SIZE | Integer.toUnsignedLong(words[word + 1]);
    }

    public Operation operation() {
        return OPERATIONS[words[CODES] & BYTE];
    }

    /** Whether two ranks made the same collective call. */
    public boolean agreesWith(CallSignature other) {
        return words[CODES] == other.words[CODES] && words[ARGUMENT] == other.words[ARGUMENT] && hasCommonOf(other);
    }

    /** Whether this is a send of the type and shape that {@code receive} expects. */
    public boolean feeds(CallSignature receive) {
        return operation() == Operation.SEND
                && words[CODES] >>> TYPE_SHIFT == receive.words[CODES] >>> TYPE_SHIFT
                && hasCommonOf(receive);
    }

    public boolean sharesCommunicatorWith(CallSignature other) {
        return words[CONTEXT] == other.words[CONTEXT];
    }

    private boolean hasCommonOf(CallSignature other) {
        if (commonEnd != other.commonEnd || !sharesCommunicatorWith(other)) {
            return false;
        }
        for (int i = HEAD; i < commonEnd; i++) {
            if (words[i] != other.words[i]) {
                return false;
            }
        }
        return true;
    }

    /** The bytes that {@link #write} fills. */
    public int bytes() {
        return length * Integer.BYTES;
    }

    public void write(MemorySegment memory, long offset) {
        words[LENGTHS] = commonEnd << Short.SIZE | length;
        for (int i = 0; i < length; i++) {
            memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + (long) i * Integer.BYTES, words[i]);
        }
    }

    public void read(MemorySegment memory, long offset) {
        int lengths = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
        commonEnd = lengths >>> Short.SIZE;
        length = lengths & 0xffff;
        reserve(length);
        for (int i = CODES; i < length; i++) {
            words[i] = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + (long) i * Integer.BYTES);
        }
    }

    private void reserve(int capacity) {
        if (capacity > words.length) {
            words = Arrays.copyOf(words, 2 * capacity);
        }
    }

    /** Like {@code reduce(F32 [3, 5], SUM, root 2)}. */
    @Override
    public String toString() {
        Operation operation = operation();
        int type = words[CODES] >>> TYPE_SHIFT & BYTE;
        int reduction = words[CODES] >>> REDUCTION_SHIFT & BYTE;
        StringJoiner arguments = new StringJoiner(", ", "(", ")").setEmptyValue("");
        if (type != 0) {
            int turnedAxis = (words[CODES] >>> TURNED_AXIS_SHIFT) + BlockViews.NONE;
            arguments.add(BlockViews.describe(TYPES[type - 1], turnedAxis) + " [" + commonWords() + "]");
        } else if (operation == Operation.TEAM) {
            arguments.add(commonWords());
        } else if (operation == Operation.RESHARD && commonEnd > HEAD) {
            arguments.add("from " + Spread.describe(words[HEAD], words[HEAD + 1], words[HEAD + 2]));
            arguments.add("to " + Spread.describe(words[HEAD + 3], words[HEAD + 4], words[HEAD + 5]));
        }
        if (reduction != 0) {
            arguments.add(REDUCTIONS[reduction - 1].name());
        }
        if (!operation.argument().isEmpty()) {
            arguments.add(operation.argument() + " " + words[ARGUMENT]);
        }
        if (operation == Operation.AWAIT || operation == Operation.TAKE) {
            arguments.add("at least " + longAt(HEAD));
        }
        return operation.label() + arguments;
    }

    private String commonWords() {
        return Arrays.stream(words, HEAD, commonEnd)
                .mapToObj(word -> word == ANY ? "*" : Integer.toString(word))
                .collect(Collectors.joining(", "));
    }
}

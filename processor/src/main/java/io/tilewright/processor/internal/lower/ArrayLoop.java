package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.ArrayType;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Copier;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.ArrayOp;
import io.tilewright.processor.internal.ir.tensor.EarlyView;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.Settled;
import io.tilewright.processor.internal.ir.tensor.TensorOp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The form of a nest of scalar loops that indexes its tensors' arrays, and the test of whether they allow it. */
final class ArrayLoop {
    /** One tensor of the nest, as the loops see it. */
    private record Indexed(
            Value array,
            List<Value> extents,
            Value offset,
            @Nullable Value rowStride) {}

    /** How each tensor is accessed; it writes if any of its accesses does. */
    private final Map<Value, ElementAccess> uses;

    /** For a tensor that is accessed at the very indices at which another is written, that other one. */
    private final Map<Value, Value> models = new LinkedHashMap<>();

    /** Whether an index is read from a tensor. Its check cannot leave the loop, which is not vectorized either. */
    private final boolean isIndirect;

    private final Location at;

    private ArrayLoop(Map<Value, ElementAccess> uses, boolean isIndirect, Location at) {
        this.uses = uses;
        this.isIndirect = isIndirect;
        this.at = at;
    }

    /** Null if no array could serve, because a tensor is accessed as two types or with two numbers of indices. */
    static @Nullable ArrayLoop of(List<Op> steps, List<Op> accesses, Location at) {
        Map<Value, ElementAccess> uses = new LinkedHashMap<>();
        for (Op op : accesses) {
            ElementAccess access = kindOf(op);
            ElementAccess earlier = uses.getOrDefault(access.tensor(op), access);
            if (earlier.type() != access.type() || earlier.indices() != access.indices()) {
                return null;
            }
            uses.put(access.tensor(op), access.writes() ? access : earlier);
        }
        ArrayLoop loop = new ArrayLoop(uses, readsAnIndex(steps), at);
        accesses.stream().filter(op -> kindOf(op).writes()).forEach(write -> loop.findFollowers(write, accesses));
        return loop;
    }

    private static boolean readsAnIndex(List<Op> steps) {
        Set<Value> read = new HashSet<>();
        for (Op op : steps) {
            if (op.kind() instanceof ElementAccess access
                    && access.checkedIndices(op).stream().anyMatch(read::contains)) {
                return true;
            }
            if (op.kind() instanceof ElementAccess || op.operands().stream().anyMatch(read::contains)) {
                read.addAll(op.results());
            }
        }
        return false;
    }

    /** C2 vectorizes a loop only if it can see that a store and the accesses of its type have the same index. */
    private void findFollowers(Op write, List<Op> accesses) {
        ElementAccess written = kindOf(write);
        Value model = models.getOrDefault(written.tensor(write), written.tensor(write));
        for (Op op : accesses) {
            Value tensor = kindOf(op).tensor(op);
            if (kindOf(op).type() == written.type()
                    && kindOf(op).checkedIndices(op).equals(written.checkedIndices(write))
                    && !tensor.equals(model)
                    && !models.containsValue(tensor)) {
                models.putIfAbsent(tensor, model);
            }
        }
    }

    private static ElementAccess kindOf(Op access) {
        return (ElementAccess) access.kind();
    }

    /** Adds the test, which cannot fail. */
    Value applies(RegionBuilder out) {
        List<Value> tests = new ArrayList<>();
        uses.forEach((tensor, use) -> tests.add(out.value(
                use.writes() ? ArrayOp.CAN_WRITE : ArrayOp.CAN_READ,
                Scalar.BOOLEAN,
                at,
                tensor,
                use.exactDType(),
                Value.of(use.indices()))));
        uses.forEach((tensor, use) -> {
            if (mustBeWhole(use)) {
                tests.add(out.value(ArrayOp.IS_WHOLE, Scalar.BOOLEAN, at, tensor));
            }
        });
        models.forEach((tensor, model) -> tests.add(out.value(ArrayOp.ALIKE, Scalar.BOOLEAN, at, tensor, model)));
        return tests.stream()
                .reduce((all, next) -> out.value(ScalarOp.AND, Scalar.BOOLEAN, at, all, next))
                .orElseThrow()
                .named("inArrays");
    }

    /** C2 finds our check of a vector that is all of its array to be the array's own, and needs no register for an offset. */
    private boolean mustBeWhole(ElementAccess use) {
        return isIndirect && use.indices() == 1;
    }

    /** Adds this form of {@code nest}, and returns its results. */
    List<Value> build(Op nest, RegionBuilder out) {
        Map<Value, Indexed> indexed = new HashMap<>();
        uses.keySet().stream()
                .sorted(Comparator.comparing(models::containsKey))
                .forEach(tensor -> indexed.put(tensor, settle(tensor, indexed.get(models.get(tensor)), out)));
        return new Copier() {
            @Override
            protected void rewrite(Op op, RegionBuilder body) {
                if (op.is(EarlyView.REACH) && indexed.containsKey(op.operand(0))) {
                    return;
                }
                Value size = sizeAskedBy(op, indexed);
                if (size != null) {
                    replace(op.result(), size);
                    return;
                }
                super.rewrite(
                        op.kind() instanceof ElementAccess access
                                ? checked(op, Objects.requireNonNull(indexed.get(access.tensor(op))), body)
                                : op,
                        body);
            }
        }.copy(nest, out);
    }

    /** A loop that counts up to the very size that its index is checked against loses that check. */
    private static @Nullable Value sizeAskedBy(Op op, Map<Value, Indexed> indexed) {
        Indexed tensor = op.kind() instanceof TensorOp ? indexed.get(op.operand(0)) : null;
        if (tensor == null) {
            return null;
        }
        List<Value> extents = tensor.extents();
        if (op.is(TensorOp.SIZE)
                && op.operand(1).constant() instanceof Integer axis
                && axis >= 0
                && axis < extents.size()) {
            return extents.get(axis);
        }
        if (extents.size() == 2 && (op.is(TensorOp.ROWS) || op.is(TensorOp.COLS))) {
            return extents.get(op.is(TensorOp.ROWS) ? 0 : 1);
        }
        return null;
    }

    private Indexed settle(Value tensor, @Nullable Indexed model, RegionBuilder out) {

        ElementAccess use = Objects.requireNonNull(uses.get(tensor));
        String name = Objects.requireNonNullElse(tensor.name(), "tensor");
        Value array = out.value(ArrayOp.arrayOf(use.type()), new ArrayType(use.type()), at, tensor)
                .named(name + "Array");
        if (mustBeWhole(use)) {
            Value length = out.value(Settled.LENGTH, Scalar.INT, at, array).named(name + "Length");
            return new Indexed(array, List.of(length), Value.ZERO, null);
        }
        List<Value> extents = use.indices() == 1
                ? List.of(extent(tensor, 0, name + "Length", out))
                : List.of(extent(tensor, 0, name + "Height", out), extent(tensor, 1, name + "Width", out));
        if (model != null) {
            return new Indexed(array, extents, model.offset(), model.rowStride());
        }
        Value offset = offset(tensor, name, out);
        Value rowStride = use.indices() == 1
                ? null
                : out.value(ArrayOp.ROW_STRIDE, Scalar.INT, at, tensor).named(name + "Stride");
        return new Indexed(array, extents, offset, rowStride);
    }

    private Value extent(Value tensor, int axis, String name, RegionBuilder out) {
        return out.value(ArrayOp.EXTENT, Scalar.INT, at, tensor, Value.of(axis)).named(name);
    }

    private Value offset(Value tensor, String name, RegionBuilder out) {
        return out.value(ArrayOp.OFFSET, Scalar.INT, at, tensor).named(name + "Offset");
    }

    /** Adds the checks of an access's indices, and returns the access that may follow them. */
    private static Op checked(Op op, Indexed tensor, RegionBuilder out) {
        ElementAccess access = kindOf(op);
        List<Value> indices = access.checkedIndices(op);
        Location here = op.location();
        for (int axis = 0; axis < indices.size(); axis++) {
            out.effect(
                    ArrayOp.CHECK,
                    here,
                    access.tensor(op),
                    Value.of(axis),
                    indices.get(axis),
                    tensor.extents().get(axis));
        }
        Value start = tensor.offset();
        Value stride = tensor.rowStride();
        if (stride != null) {
            Value down = out.value(ScalarOp.MUL, Scalar.INT, here, indices.getFirst(), stride);
            start = out.value(ScalarOp.ADD, Scalar.INT, here, start, down);
        }
        List<Value> operands = new ArrayList<>(List.of(tensor.array()));
        operands.add(out.value(ScalarOp.ADD, Scalar.INT, here, start, indices.getLast()));
        if (access.writes()) {
            operands.add(op.operands().getLast());
        }
        return op.withKind(access.writes() ? Settled.WRITE : Settled.READ).withOperands(operands);
    }
}

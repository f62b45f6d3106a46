package io.tilewright.processor.internal.lower;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.ArrayType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.rewrite.Copier;
import io.tilewright.processor.internal.ir.rewrite.RegionBuilder;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.tensor.ArrayOp;
import io.tilewright.processor.internal.ir.tensor.ElementAccess;
import io.tilewright.processor.internal.ir.tensor.Settled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The form of a nest of scalar loops that indexes its tensors' memory, and the test of whether they allow it. */
final class ArrayLoop {
    /** One tensor of the nest, as the loops see it. */
    private record Indexed(
            List<Value> memory,
            List<Value> extents,
            Value offset,
            @Nullable Value rowStride) {}

    /** How each tensor is accessed; it writes if any of its accesses does. */
    private final Map<Value, ElementAccess> uses;

    /** For a tensor that is accessed at the very indices at which another is written, that other one. */
    private final Map<Value, Value> models = new LinkedHashMap<>();

    private final Location at;

    private ArrayLoop(Map<Value, ElementAccess> uses, Location at) {
        this.uses = uses;
        this.at = at;
    }

    /** Null if no array could serve, because a tensor is accessed as two types or with two numbers of indices. */
    static @Nullable ArrayLoop of(List<Op> accesses, Location at) {
        Map<Value, ElementAccess> uses = new LinkedHashMap<>();
        for (Op op : accesses) {
            ElementAccess access = kindOf(op);
            ElementAccess earlier = uses.getOrDefault(access.tensor(op), access);
            if (earlier.type() != access.type() || earlier.indices() != access.indices()) {
                return null;
            }
            uses.put(access.tensor(op), access.writes() ? access : earlier);
        }
        ArrayLoop loop = new ArrayLoop(uses, at);
        accesses.stream().filter(op -> kindOf(op).writes()).forEach(write -> loop.findFollowers(write, accesses));
        return loop;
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
        models.forEach((tensor, model) -> tests.add(out.value(ArrayOp.ALIKE, Scalar.BOOLEAN, at, tensor, model)));
        return all(tests, out).named("isDense");
    }

    /** Adds the further test of whether no tensor needs a segment. */
    Value allOnHeap(RegionBuilder out) {
        List<Value> tests = uses.keySet().stream()
                .map(tensor -> out.value(ArrayOp.IS_ON_HEAP, Scalar.BOOLEAN, at, tensor))
                .toList();
        return all(tests, out).named("isOnHeap");
    }

    private Value all(List<Value> tests, RegionBuilder out) {
        return tests.stream()
                .reduce((all, next) -> out.value(ScalarOp.AND, Scalar.BOOLEAN, at, all, next))
                .orElseThrow();
    }

    /** Adds this form of {@code nest}, and returns its results. Only one without {@code segments} can be vectorized. */
    List<Value> build(Op nest, boolean segments, RegionBuilder out) {
        Map<Value, Indexed> indexed = new HashMap<>();
        uses.keySet().stream()
                .sorted(Comparator.comparing(models::containsKey))
                .forEach(tensor -> indexed.put(tensor, settle(tensor, indexed.get(models.get(tensor)), segments, out)));
        return new Copier() {
            @Override
            protected void rewrite(Op op, RegionBuilder body) {
                super.rewrite(
                        op.kind() instanceof ElementAccess access
                                ? checked(op, Objects.requireNonNull(indexed.get(access.tensor(op))), body)
                                : op,
                        body);
            }
        }.copy(nest, out);
    }

    private Indexed settle(Value tensor, @Nullable Indexed model, boolean segments, RegionBuilder out) {

        ElementAccess use = Objects.requireNonNull(uses.get(tensor));
        String name = Objects.requireNonNullElse(tensor.name(), "tensor");
        Value array = out.value(ArrayOp.arrayOf(use.type()), new ArrayType(use.type()), at, tensor)
                .named(name + "Array");
        List<Value> memory = segments
                ? List.of(
                        array,
                        out.value(ArrayOp.SEGMENT, Handle.SEGMENT, at, tensor).named(name + "Segment"))
                : List.of(array);
        List<String> axes = use.indices() == 1 ? List.of("Length") : List.of("Height", "Width");
        List<Value> extents = new ArrayList<>();
        for (String axis : axes) {
            extents.add(out.value(ArrayOp.EXTENT, Scalar.INT, at, tensor, Value.of(extents.size()))
                    .named(name + axis));
        }
        if (model != null) {
            return new Indexed(memory, extents, model.offset(), model.rowStride());
        }
        Value offset = out.value(ArrayOp.OFFSET, Scalar.INT, at, tensor).named(name + "Offset");
        Value rowStride = use.indices() == 1
                ? null
                : out.value(ArrayOp.ROW_STRIDE, Scalar.INT, at, tensor).named(name + "Stride");
        return new Indexed(memory, extents, offset, rowStride);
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
        List<Value> operands = new ArrayList<>(tensor.memory());
        operands.add(out.value(ScalarOp.ADD, Scalar.INT, here, start, indices.getLast()));
        if (access.writes()) {
            operands.add(op.operands().getLast());
        }
        return op.withKind(access.writes() ? Settled.WRITE : Settled.READ).withOperands(operands);
    }
}

package io.tilewright.processor.internal.ir;

import io.tilewright.processor.internal.diagnostics.CompilerBug;
import io.tilewright.processor.internal.diagnostics.Location;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One operation. Its regions may use any value defined before it. */
public record Op(Operation kind, List<Value> operands, List<Value> results, List<Region> regions, Location location) {
    public Op {
        operands = List.copyOf(operands);
        results = List.copyOf(results);
        regions = List.copyOf(regions);
    }

    public Value operand(int index) {
        return operands.get(index);
    }

    public List<Value> operandsFrom(int index) {
        return operands.subList(index, operands.size());
    }

    public Value result() {
        return results.getFirst();
    }

    public Region body() {
        return regions.getFirst();
    }

    public boolean is(Operation other) {
        return kind.equals(other);
    }

    public Op withKind(Operation newKind) {
        return new Op(newKind, operands, results, regions, location);
    }

    public Op withOperands(List<Value> newOperands) {
        return new Op(kind, newOperands, results, regions, location);
    }

    public Op withResults(List<Value> newResults) {
        return new Op(kind, operands, newResults, regions, location);
    }

    public Op withRegions(List<Region> newRegions) {
        return new Op(kind, operands, results, newRegions, location);
    }

    /** Stops the compiler unless a rule of the IR holds for this operation. */
    public void require(boolean holds, String rule) {
        if (!holds) {
            throw new CompilerBug("malformed " + kind.mnemonic() + " "
                    + operands.stream().map(Value::type).toList() + " at " + location.place() + ": " + rule);
        }
    }

    /** Visits this operation and then all within it, in order. */
    public void walk(Consumer<Op> visitor) {
        visitor.accept(this);
        for (Region region : regions) {
            region.walk(visitor);
        }
    }

    /** Whether this operation or one within it passes the test. */
    public boolean contains(Predicate<Op> test) {
        if (test.test(this)) {
            return true;
        }
        for (Region region : regions) {
            if (region.contains(test)) {
                return true;
            }
        }
        return false;
    }

    /** Visits every use of a value in this operation and within it. */
    public void forEachUse(Consumer<Value> visitor) {
        operands.forEach(visitor);
        for (Region region : regions) {
            region.forEachUse(visitor);
        }
    }

    /** The variables from outside that this operation uses, in order of first use. */
    public Set<Value> inputs() {
        Set<Value> used = new LinkedHashSet<>();
        forEachUse(value -> {
            if (value.isVariable()) {
                used.add(value);
            }
        });
        walk(inner -> {
            inner.results.forEach(used::remove);
            inner.regions.forEach(region -> region.params().forEach(used::remove));
        });
        return used;
    }
}

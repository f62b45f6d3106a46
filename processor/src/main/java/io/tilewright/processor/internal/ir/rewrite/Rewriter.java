package io.tilewright.processor.internal.ir.rewrite;

import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies a region, letting a pass change each operation and replace values. */
public abstract class Rewriter {
    private final Map<Value, Value> replacements = new HashMap<>();

    /** Adds what stands for {@code op}, whose operands are already replaced and whose regions are not. */
    protected abstract void rewrite(Op op, RegionBuilder out);

    public Region rewrite(Region region) {
        RegionBuilder out = new RegionBuilder();
        List<Value> yields = inline(region, out);
        return out.build(current(region.params()), yields);
    }

    /** Rewrites a region's operations into {@code out}, and returns its yields. */
    protected final List<Value> inline(Region region, RegionBuilder out) {
        for (Op op : region.ops()) {
            rewrite(op.withOperands(current(op.operands())), out);
        }
        return current(region.yields());
    }

    /** Adds {@code op} with its regions rewritten. */
    protected final void keep(Op op, RegionBuilder out) {
        out.add(
                op.regions().isEmpty()
                        ? op
                        : op.withRegions(
                                op.regions().stream().map(this::rewrite).toList()));
    }

    /** Makes all later uses of {@code old} use {@code replacement}. */
    protected final void replace(Value old, Value replacement) {
        replacements.put(old, replacement.named(old.name()));
    }

    protected final Value current(Value value) {
        return replacements.getOrDefault(value, value);
    }

    protected final List<Value> current(List<Value> values) {
        // Every pass comes here for every operation, in a JVM too cold for streams.
        Value[] replaced = new Value[values.size()];
        for (int i = 0; i < replaced.length; i++) {
            replaced[i] = current(values.get(i));
        }
        return List.of(replaced);
    }
}

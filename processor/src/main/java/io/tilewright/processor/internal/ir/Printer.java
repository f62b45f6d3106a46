package io.tilewright.processor.internal.ir;

import io.tilewright.processor.internal.diagnostics.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes IR as text. Values keep the user's names, with a number where one repeats. */
public final class Printer {
    private final StringBuilder text = new StringBuilder();
    private final Map<Value, String> names = new HashMap<>();
    private final Map<String, Integer> repeats = new HashMap<>();
    private final boolean withPlaces;

    private Printer(boolean withPlaces) {
        this.withPlaces = withPlaces;
    }

    /** With places, each operation's line ends in a comment with its {@link Location#trail}. */
    public static String print(Kernel kernel, boolean withPlaces) {
        Printer printer = new Printer(withPlaces);
        printer.text.append("kernel ").append(kernel.name());
        printer.region(kernel.body(), "", kernel.location());
        return printer.text.append('\n').toString();
    }

    private void region(Region region, String indent, Location location) {
        if (!region.params().isEmpty()) {
            text.append(" (").append(typed(region.params())).append(')');
        }
        text.append(" {");
        endLine(location);
        region.ops().forEach(op -> op(op, indent + "  "));
        if (!region.yields().isEmpty()) {
            text.append(indent).append("  yield ").append(list(region.yields())).append('\n');
        }
        text.append(indent).append('}');
    }

    private void op(Op op, String indent) {
        text.append(indent);
        if (!op.results().isEmpty()) {
            text.append(typed(op.results())).append(" = ");
        }
        text.append(op.kind().mnemonic());
        if (!op.operands().isEmpty()) {
            text.append(' ').append(list(op.operands()));
        }
        op.regions().forEach(region -> region(region, indent, op.location()));
        if (op.regions().isEmpty()) {
            endLine(op.location());
        } else {
            text.append('\n');
        }
    }

    private void endLine(Location location) {
        text.append(withPlaces ? "  // " + location.trail() : "").append('\n');
    }

    private String typed(List<Value> values) {
        return values.stream().map(value -> name(value) + ": " + value.type()).collect(Collectors.joining(", "));
    }

    private String list(List<Value> values) {
        return values.stream().map(this::name).collect(Collectors.joining(", "));
    }

    private String name(Value value) {
        if (!value.isVariable()) {
            return value.type() == Handle.STRING ? '"' + value.toString().replace("\n", "\\n") + '"' : value.toString();
        }
        return names.computeIfAbsent(value, unnamed -> {
            String base = Objects.requireNonNullElse(unnamed.name(), "");
            int repeat = repeats.merge(base, 1, Integer::sum);
            return "%" + base + (base.isEmpty() ? repeat : repeat == 1 ? "" : "." + repeat);
        });
    }
}

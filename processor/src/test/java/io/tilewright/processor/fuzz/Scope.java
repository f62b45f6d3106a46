package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Index;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import io.tilewright.processor.fuzz.Variable.TileVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A block being written: its lines, one statement on each, the variables it sees and what it may do. */
final class Scope {
    enum Kind {
        VectorKernel,
        CubeKernel,
        HostKernel
    }

    private static final Pattern NAME = Pattern.compile("(?<![.\\w])[a-zA-Z]\\w*");

    final Program program;
    final Dice dice;
    final List<Variable> variables = new ArrayList<>();
    final List<String> lines = new ArrayList<>();

    Kind kind;
    int depth;
    boolean inLoop;
    boolean inGrid;

    /** Whether it runs once for each element of a tensor, and so has no tiles and no calls. */
    boolean onElements;

    /** The most times that this block may run. */
    double executions = 1;

    /** Writes a return statement; null where leaving early would upset a pipeline's counts. */
    Function<Scope, String> exit;

    Scope(Program program, Kind kind) {
        this.program = program;
        this.dice = program.dice;
        this.kind = kind;
    }

    Scope nested() {
        Scope inner = new Scope(program, kind);
        inner.variables.addAll(variables);
        inner.depth = depth + 1;
        inner.inLoop = inLoop;
        inner.inGrid = inGrid;
        inner.onElements = onElements;
        inner.executions = executions;
        inner.exit = exit;
        return inner;
    }

    Scope loopBody(int mostTrips) {
        Scope body = nested();
        body.inLoop = true;
        body.executions *= mostTrips;
        return body;
    }

    /** The body of an un-annotated helper, to be finished by {@link #call}. */
    Scope helperBody() {
        Scope body = nested();
        body.inLoop = false;
        body.exit = _ -> "return;";
        body.variables.replaceAll(v -> v.mutable() ? v.frozen(v.name()) : v);
        return body;
    }

    Scope kernelBody(Kind calleeKind) {
        Scope body = helperBody();
        body.kind = calleeKind;
        body.variables.removeIf(TileVariable.class::isInstance);
        return body;
    }

    /** A lambda captures only what is never assigned, so this declares copies of the rest. */
    Scope lambdaBody() {
        List<Variable> assigned = all(Variable.class, v -> v.mutable() || v instanceof Index);
        for (Variable variable : assigned) {
            declare(variable.frozen(program.fresh("copy")), variable.name());
        }
        Scope body = nested();
        body.inLoop = false;
        body.exit = _ -> "return;";
        body.variables.removeAll(assigned);
        return body;
    }

    /** Makes {@code body} a method whose parameters are the variables of this scope that it uses. */
    String call(Scope body, boolean kernel, String resultType) {
        String text = indented(body.lines);
        Set<String> used = NAME.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
        List<Variable> passed = all(Variable.class, v -> used.contains(v.name()));
        String name = program.fresh(kernel ? "kernel" : "helper");
        program.methods.add("%sstatic %s %s(%s) {\n%s}\n"
                .formatted(kernel ? "@" + body.kind + " " : "", resultType, name, parameterList(passed), text));
        return passed.stream()
                .map(v -> v instanceof Variable.Opaque opaque ? opaque.argument() : v.name())
                .collect(Collectors.joining(", ", name + "(", ")"));
    }

    static String parameterList(List<Variable> parameters) {
        return parameters.stream().map(v -> v.type() + " " + v.name()).collect(Collectors.joining(", "));
    }

    static String indented(List<String> lines) {
        return String.join("\n", lines).indent(2);
    }

    /** Whether a variable that this block declared has been mentioned since. */
    boolean reads(Variable declared) {
        return NAME.matcher(String.join("\n", lines))
                        .results()
                        .filter(name -> name.group().equals(declared.name()))
                        .count()
                > 1;
    }

    boolean host() {
        return kind == Kind.HostKernel;
    }

    boolean hasTiles() {
        return !host() && !onElements;
    }

    /** Returns true, so that an option of {@link Dice#choose} can end with it. */
    @SuppressWarnings("AnnotateFormatMethod") // some formats are drawn at random
    boolean line(String format, Object... arguments) {
        return lines.add(format.formatted(arguments));
    }

    boolean block(String opening, Scope body, String closing) {
        lines.add(opening);
        body.lines.forEach(line -> lines.add("  " + line));
        return lines.add(closing);
    }

    boolean declare(Variable variable, String value) {
        line("%s %s = %s;", dice.percent(10) ? "var" : variable.type(), variable.name(), value);
        return variables.add(variable);
    }

    Axis declareRange(Axis parent, String value) {
        String name = program.fresh("r");
        Axis axis = new Axis(name, name, parent);
        declare(axis, value);
        return axis;
    }

    /** Declares a range from 0 that is as long as {@code like}. */
    Axis declareFromZero(Axis like, String value) {
        Axis axis = new Axis(program.fresh("r"), like.size(), like.root());
        declare(axis, value);
        return axis;
    }

    <T extends Variable> List<T> all(Class<T> type, Predicate<T> wanted) {
        return variables.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .filter(wanted)
                .toList();
    }

    /** Null if there is none. */
    <T extends Variable> T any(Class<T> type, Predicate<T> wanted) {
        return dice.pickRecent(all(type, wanted));
    }

    TensorVariable tensor(Predicate<TensorVariable> wanted) {
        return any(TensorVariable.class, wanted);
    }

    /** A range that is not long. */
    Axis range() {
        return any(Axis.class, r -> !r.isLong());
    }

    /** A range that may share a tile with each of these. */
    Axis rangeBeside(Axis... others) {
        Axis lengthy = Stream.of(others).anyMatch(Axis::isLong) ? null : any(Axis.class, Axis::isLong);
        return lengthy != null && dice.percent(60) ? lengthy : range();
    }

    Axis rangeWithin(Axis outer) {
        return outer.unit() ? outer : any(Axis.class, r -> r.within(outer));
    }

    /** A range inside {@code outer} that is as long as {@code like}, or null. */
    Axis rangeLike(Axis like, Axis outer) {
        return any(Axis.class, r -> r.size().equals(like.size()) && r.within(outer));
    }

    /** An int inside {@code outer}, or null if that might be empty. */
    String indexWithin(Axis outer) {
        Index index = any(Index.class, i -> i.range().within(outer));
        if (outer.equals(outer.root()) && (index == null || dice.percent(30))) {
            return String.valueOf(dice.below(Signature.LEAST_EXTENT));
        }
        return index == null ? null : index.name();
    }

    /** Mostly a shape that a tile or tensor already has, so that values meet. */
    Shape shape() {
        TileVariable tile = any(TileVariable.class, t -> !t.resizable());
        if (tile != null && dice.percent(55)) {
            return tile.shape();
        }
        TensorVariable tensor = tensor(t -> !t.holds(Variable.Elements.COUNTS));
        Shape outer = tensor == null ? new Shape(Signature.ALL, Signature.ALL) : tensor.shape();
        return new Shape(
                dice.percent(12) ? Axis.UNIT : rangeWithin(outer.rows()),
                dice.percent(12) ? Axis.UNIT : rangeWithin(outer.cols()));
    }
}

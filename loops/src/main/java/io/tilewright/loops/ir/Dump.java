package io.tilewright.loops.ir;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a procedure as text, for people who follow it through the passes. */
public final class Dump {
    private final StringBuilder text = new StringBuilder();

    private final Map<Expr.Variable, String> names = new HashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    private Dump() {}

    public static String of(Procedure procedure) {
        Dump dump = new Dump();
        String parameters = procedure.parameters().stream()
                .map(parameter -> switch (parameter) {
                    case Procedure.OfMemory(Memory memory) ->
                        memory.name() + ": " + lower(memory.format()) + " " + lower(memory.kind());
                    case Procedure.OfScalar scalar -> dump.typed(scalar.variable());
                })
                .collect(joining(", "));
        dump.block("", "loop " + procedure.name() + "(" + parameters + ")", procedure.body());
        return dump.text.toString();
    }

    private void block(String indent, String header, List<Stmt> body) {
        text.append(indent).append(header).append(" {\n");
        body.forEach(stmt -> statement(indent + "  ", stmt));
        text.append(indent).append("}\n");
    }

    private void statement(String indent, Stmt stmt) {
        switch (stmt) {
            case Stmt.Let s -> line(indent, typed(s.variable()) + (s.value() == null ? "" : " = " + of(s.value())));
            case Stmt.Assign s -> line(indent, of(s.variable()) + " = " + of(s.value()));
            case Stmt.Store s ->
                line(
                        indent,
                        of(s.place()) + " = " + of(s.value()) + (s.mask() == null ? "" : " where " + of(s.mask())));
            case Stmt.For s ->
                block(
                        indent,
                        "for " + of(s.index()) + " from " + of(s.start()) + " to " + of(s.end()) + " by "
                                + of(s.step()),
                        s.body());
            case Stmt.If s -> {
                block(indent, "if " + of(s.condition()), s.yes());
                if (!s.no().isEmpty()) {
                    block(indent, "else", s.no());
                }
            }
            case Stmt.Block s -> block(indent, "block", s.body());
            case Stmt.Run s ->
                block(indent, lower(s.edge()) + " run " + of(s.position()) + " to " + of(s.length()), s.body());
            case Stmt.Accumulate s ->
                line(indent, "fold " + of(s.value()) + " into " + of(s.total().result()));
            case Stmt.Transpose s -> line(indent, "transpose " + of(s.from()) + " into " + of(s.to()));
            case Stmt.Fence _ -> line(indent, "fence");
            case Stmt.Comment s -> line(indent, "// " + s.text());
            case Stmt.Return s -> line(indent, "return " + of(s.value()));
        }
    }

    private void line(String indent, String line) {
        text.append(indent).append(line).append('\n');
    }

    private String of(Expr expr) {
        return switch (expr) {
            case Expr.Constant e -> e.value().toString();
            case Expr.Variable e -> names.computeIfAbsent(e, this::freshName);
            case Expr.Load e -> of(e.place());
            case Expr.RowStart e -> call(e.tile().name() + ".row", expr);
            case Expr.Pick e -> "pick(" + of(e.first()) + ", " + of(e.index()) + ")";
            case Expr.Unary e -> call(lower(e.operator()), expr);
            case Expr.Binary e -> call(lower(e.operator()), expr);
            case Expr.Compare e -> call(lower(e.operator()), expr);
            case Expr.Convert e -> call(lower(e.lane()), expr);
            case Expr.Call e -> call(e.function().name(), expr);
            case Expr.Swap e -> call("swap" + e.distance(), expr);
            case Expr.Reduce e -> call("reduce_" + lower(e.operator()), expr);
            default -> call(lower(expr.getClass().getSimpleName()), expr);
        };
    }

    /** Variables may share a name, so later ones are numbered, as in {@code %sum.2}. */
    private String freshName(Expr.Variable variable) {
        int number = uses.merge(variable.name(), 1, Integer::sum);
        return "%" + variable.name() + (number == 1 ? "" : "." + number);
    }

    private String of(Place place) {
        String position = place.position().equals(Expr.of(0)) ? "" : ", " + of(place.position());
        return place.memory().name() + "[" + of(place.start()) + position + "]";
    }

    private String call(String name, Expr expr) {
        List<Expr> operands = Trees.operands(expr);
        return operands.isEmpty() ? name : operands.stream().map(this::of).collect(joining(", ", name + "(", ")"));
    }

    private String typed(Expr.Variable variable) {
        return of(variable) + ": " + variable.type();
    }

    private static String lower(Object word) {
        return word.toString().toLowerCase(Locale.ROOT);
    }
}

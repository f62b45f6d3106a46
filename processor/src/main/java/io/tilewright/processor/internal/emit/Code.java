package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.emit.source.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one Java scope. They are rendered only once the whole kernel is written, because a later use may
 * turn a local variable into a field.
 */
final class Code {
    /** Of a longer path of calls, only the outer lines and the innermost one are quoted. */
    private static final int MAX_QUOTED_LINES = 4;

    private final List<Consumer<CodeBlock.Builder>> lines = new ArrayList<>();
    private final FrameClass frame;
    private List<String> commented = List.of();
    private @Nullable Location toComment;

    Code(FrameClass frame) {
        this.frame = frame;
    }

    FrameClass frame() {
        return frame;
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    /** The next statement comes from this line. It quotes that and the calls leading to it, where the last one did not. */
    void from(Location location) {
        toComment = location;
    }

    void statement(String format, Object... arguments) {
        CodeBlock statement = CodeBlock.of(format, arguments);
        later(code -> code.addStatement(statement));
    }

    void open(String format, Object... arguments) {
        later(code -> code.beginControlFlow(format, arguments));
    }

    void otherwise() {
        lines.add(code -> code.nextControlFlow("else"));
    }

    void close() {
        lines.add(CodeBlock.Builder::endControlFlow);
    }

    void later(Consumer<CodeBlock.Builder> line) {
        if (toComment != null) {
            quote(new ArrayList<>(toComment.path()));
        }
        toComment = null;
        lines.add(line);
    }

    private void quote(List<Location> path) {
        if (path.size() > MAX_QUOTED_LINES) {
            path.subList(MAX_QUOTED_LINES - 1, path.size() - 1).clear();
        }
        List<String> places = path.stream().map(Location::place).toList();
        if (places.equals(commented)) {
            return;
        }
        int first = 0;
        while (first < Math.min(commented.size(), places.size() - 1)
                && places.get(first).equals(commented.get(first))) {
            first++;
        }
        for (int depth = first; depth < path.size(); depth++) {
            CodeBlock comment = Syntax.comment(path.get(depth), depth);
            lines.add(code -> code.add(comment));
        }
        commented = places;
    }

    /** Calls a new method from here, and returns its scope. */
    Code outline(String suggestion) {
        return outline(suggestion, List.of());
    }

    /** The same, with variables that the method only reads, and which need not become fields. */
    Code outline(String suggestion, List<Variable> passed) {
        Code part = new Code(frame);
        String name = frame.names.fresh(suggestion);
        MethodSpec.Builder method = MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE);
        passed.forEach(variable -> method.addParameter(variable.passTo(part)));
        frame.addMethod(method, part::render);
        statement(
                "$L($L)",
                name,
                CodeBlock.join(
                        passed.stream()
                                .map(variable -> CodeBlock.of("$L", variable.in(this)))
                                .toList(),
                        ",$W"));
        return part;
    }

    CodeBlock render() {
        CodeBlock.Builder code = CodeBlock.builder();
        lines.forEach(line -> line.accept(code));
        return code.build();
    }
}

package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.tree.KernelKind;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.WindowOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a routine's body in the place of its call. */
final class Inliner {
    private final Translation translation;
    private final Map<Routine, Boolean> makesWindows = new HashMap<>();
    private @Nullable Location caller;
    private @Nullable KernelKind kind;
    private int depth;

    Inliner(Translation translation) {
        this.translation = translation;
    }

    /** A place in the body being built, with the calls that lead to it. */
    Location locate(Location written) {
        return caller == null
                ? written
                : new Location(written.file(), written.line(), written.source(), written.anchor(), caller);
    }

    /** Whether the innermost kernel is a host kernel. */
    boolean inHost() {
        return kind == KernelKind.HOST;
    }

    List<Value> inline(Routine callee, List<List<Value>> arguments, Location call) {
        List<Value> called = translation.hostCalls.call(callee, arguments, call);
        if (called != null) {
            return called;
        }
        if (++depth > Limits.CALL_DEPTH) {
            Location outermost = call.seenFrom(translation.kernel.body().at());
            throw translation.abandon(
                    outermost, LanguageMessage.NESTING_TOO_DEEP, "calls", Limits.CALL_DEPTH, translation.kernel.name());
        }
        Location outerCaller = caller;
        caller = call;
        List<Value> result = run(callee, arguments);
        caller = outerCaller;
        depth--;
        translation.names.suggestFor(callee, result);
        return result;
    }

    List<Value> run(Routine routine, List<List<Value>> arguments) {
        Routine.Body body = routine.body();
        Flow outerFlow = translation.flow;
        KernelKind outerKind = kind;
        kind = routine.kind() == null ? kind : routine.kind();
        translation.flow = new Flow();
        for (int i = 0; i < arguments.size(); i++) {
            translation.fifos.name(body.parameters().get(i), arguments.get(i));
            translation.flow.assign(body.parameters().get(i), arguments.get(i));
        }
        if (routine.kind() == KernelKind.HOST && makesWindows.computeIfAbsent(routine, Routine::makesWindows)) {
            Location at = caller == null ? body.at() : caller;
            Value mark = translation.integer(WindowOp.MARK, at).named("windowsMark");
            translation.statements.build(body.statement());
            for (Value returned : translation.flow.variables.getOrDefault(body.result(), List.of())) {
                if (returned.type() == Handle.TENSOR) {
                    translation.effect(WindowOp.KEEP, at, List.of(returned));
                }
            }
            translation.effect(WindowOp.RELEASE, at, List.of(mark));
        } else {
            translation.statements.build(body.statement());
        }
        List<Value> result = translation.flow.variables.get(body.result());
        if (result == null && body.result().type().holdsTile()) {
            // Its tile would have no axis kinds for the code after the call.
            throw translation.abandon(
                    locate(body.at()),
                    LanguageMessage.UNSUPPORTED_CONSTRUCT,
                    "a helper that never returns",
                    "end its loop");
        }
        translation.flow = outerFlow;
        kind = outerKind;
        return result == null ? Translation.undefined(body.result().type()) : result;
    }
}

package io.tilewright.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.LoopOp;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Region;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.fifo.FifoOp;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes a stage as a state machine. Each wait opens a state, so resuming only repeats the test. Loops and branches that
 * hold a wait become jumps between states; the rest stay structured.
 */
final class StageWriter {
    /** A state takes up to some 50 bytes of its switch, and HotSpot never compiles a method of more than 8,000. */
    private static final int STATES_PER_METHOD = 100;

    /** Each has a method and a place among its class's 65,535 constants. */
    private static final int MAX_STATES = 4000;

    /** A state, numbered and named once its place in the order is known. */
    private final class State {
        final Code code = new Code(frame);
        String purpose;
        String name = "";
        int number;

        State(String purpose) {
            this.purpose = purpose;
        }
    }

    private final BodyWriter body;
    private final FrameClass frame;
    private final List<State> states = new ArrayList<>();
    private Code code;
    private boolean outlines;

    StageWriter(BodyWriter body, FrameClass frame) {
        this.body = body;
        this.frame = frame;
        code = enter(new State("START"));
    }

    void write(Region stage) {
        outlines = BodyWriter.weight(stage.ops()) > BodyWriter.MAX_WEIGHT;
        flatten(stage.ops());
        State last = new State("END");
        if (outlines) {
            jump(last);
            enter(last);
        }
        states.getLast().code.statement("return true");
        if (states.size() > 1) {
            nameStates();
        }
        MethodSpec.Builder resume = MethodSpec.methodBuilder("resume")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(TypeName.BOOLEAN);
        if (states.size() == 1) {
            frame.addMethod(resume, states.getFirst().code::render);
        } else if (states.size() <= STATES_PER_METHOD) {
            frame.addMethod(resume, () -> machine(states));
        } else {
            writeInParts(resume);
        }
    }

    private void nameStates() {
        Names constants = new Names();
        for (State state : states) {
            state.name = constants.freshClass(state.purpose);
            frame.addField(FieldSpec.builder(TypeName.INT, state.name, Modifier.STATIC, Modifier.FINAL)
                    .initializer("$L", state.number)
                    .build());
        }
    }

    /** A part returns false to wait, and also where the next state belongs to another part. */
    private void writeInParts(MethodSpec.Builder resume) {
        String part = frame.names.fresh("part");
        String ended = frame.names.fresh("ended");
        CodeBlock.Builder out = CodeBlock.builder()
                .beginControlFlow("while (true)")
                .addStatement("int $L = state / $L", part, STATES_PER_METHOD)
                .add("boolean $L = switch ($L) {\n$>", ended, part);
        for (int first = 0; first < states.size(); first += STATES_PER_METHOD) {
            List<State> own = states.subList(first, Math.min(first + STATES_PER_METHOD, states.size()));
            String name = frame.names.fresh("resumeFrom" + first);
            frame.addMethod(
                    MethodSpec.methodBuilder(name)
                            .addModifiers(Modifier.PRIVATE)
                            .returns(TypeName.BOOLEAN),
                    () -> machine(own));
            out.addStatement(
                    "$L -> $L()", isLast(own.getLast()) ? "default" : "case " + first / STATES_PER_METHOD, name);
        }
        out.add("$<};\n")
                .addStatement("if ($1L || state / $2L == $3L) return $1L", ended, STATES_PER_METHOD, part)
                .endControlFlow();
        frame.addMethod(resume, out::build);
    }

    private CodeBlock machine(List<State> own) {
        CodeBlock.Builder out =
                CodeBlock.builder().beginControlFlow("while (true)").beginControlFlow("switch (state)");
        boolean whole = own.size() == states.size();
        for (State state : own) {
            out.beginControlFlow("case $L ->", state.name)
                    .add(state.code.render())
                    .endControlFlow();
        }
        if (!whole) {
            out.beginControlFlow("default ->").addStatement("return false").endControlFlow();
        }
        return out.endControlFlow().endControlFlow().build();
    }

    private boolean isLast(State state) {
        return state.number == states.size() - 1;
    }

    private void flatten(List<Op> ops) {
        List<Op> run = new ArrayList<>();
        for (Op op : ops) {
            if (!op.contains(StageWriter::isWait)) {
                run.add(op);
                continue;
            }
            straight(run);
            run.clear();
            if (isWait(op)) {
                await(op);
            } else if (op.is(Control.IF)) {
                branch(op);
            } else {
                loop(new LoopOp(op));
            }
        }
        straight(run);
    }

    private void straight(List<Op> ops) {
        if (BodyWriter.weight(ops) > 0) {
            leaveSwitch(ops.getLast().location());
        }
        body.write(ops, code);
    }

    /** In a long stage, the switch keeps only the waits, and each state's work is a method. */
    private void leaveSwitch(Location location) {
        if (outlines && code.equals(states.getLast().code)) {
            code = code.outline("fromLine" + location.line());
        }
    }

    private void await(Op wait) {
        if (!states.getLast().code.isEmpty()) {
            State waiting = new State("");
            jump(waiting);
            code = enter(waiting);
        }
        FifoOp step = (FifoOp) wait.kind();
        states.getLast().purpose = (step.step() == FifoOp.Step.RESERVE ? "AWAIT_ROOM_IN_" : "AWAIT_TILE_FROM_")
                + Names.constant(step.end().fifo().name());
        body.write(List.of(wait), code);
    }

    private void branch(Op op) {
        List<State> sides = List.of(at("THEN", op), at("ELSE", op));
        State after = at("AFTER_IF", op);
        leaveSwitch(op.location());
        code.from(op.location());
        body.merges.declareResults(op, code);
        jump(
                body.values.expression(op.operand(0), code).above(Expression.Level.CHOICE),
                sides.getFirst(),
                sides.getLast());
        for (int i = 0; i < sides.size(); i++) {
            code = enter(sides.get(i));
            flatten(op.regions().get(i).ops());
            leaveSwitch(op.location());
            body.merges.assign(op.results(), op.regions().get(i).yields(), code);
            jump(after);
        }
        code = enter(after);
    }

    private void loop(LoopOp loop) {
        State iteration = at("LOOP", loop.op());
        State after = at("AFTER_LOOP", loop.op());
        Location location = loop.op().location();
        leaveSwitch(location);
        code.from(location);
        Value more = body.merges.enter(loop, code);
        for (Value index : loop.ownParams()) {
            CodeBlock start = body.values.code(loop.op().operand(0), code);
            body.values.newVariable(index, "index", code).initialize(start);
        }
        jump(body.test(loop, more, code), iteration, after);
        code = enter(iteration);
        flatten(loop.op().body().ops());
        leaveSwitch(location);
        code.from(location);
        body.merges.repeat(loop, more, code);
        code.statement("checkpoint()");
        loop.ownParams().forEach(index -> code.statement("$L++", body.values.code(index, code)));
        jump(body.test(loop, more, code), iteration, after);
        code = enter(after);
    }

    private State at(String purpose, Op op) {
        return new State(purpose + "_AT_LINE_" + op.location().line());
    }

    private Code enter(State state) {
        state.number = states.size();
        states.add(state);
        TooWide.check(states.size(), MAX_STATES, "points at which one stage can wait or jump");
        return state.code;
    }

    private void jump(State next) {
        code.later(out -> out.addStatement("state = $L", next.name));
    }

    private void jump(CodeBlock condition, State yes, State no) {
        code.later(out -> out.addStatement("state = $L ? $L : $L", condition, yes.name, no.name));
    }

    private static boolean isWait(Op op) {
        return op.kind() instanceof FifoOp fifo
                && (fifo.step() == FifoOp.Step.RESERVE || fifo.step() == FifoOp.Step.AWAIT);
    }
}

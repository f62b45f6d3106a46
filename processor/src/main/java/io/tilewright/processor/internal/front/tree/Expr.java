package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.KernelCall;
import io.tilewright.processor.internal.ir.Operation;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;

/** A typed expression. Operands are evaluated in order, and already have the types that their operation takes. */
public sealed interface Expr {
    static Expr invalid() {
        return new Invalid();
    }

    SourceType type();

    default boolean isInvalid() {
        return type() == SpecialType.INVALID;
    }

    /** Stands for an expression whose mistake is already reported. */
    record Invalid() implements Expr {
        @Override
        public SourceType type() {
            return SpecialType.INVALID;
        }
    }

    record Constant(SourceType type, Value value) implements Expr {}

    record Read(Local local, Location at) implements Expr {
        @Override
        public SourceType type() {
            return local.type();
        }
    }

    /** {@code givesOld} is for postfix operators. */
    record Assign(Local local, Expr value, boolean givesOld) implements Expr {
        @Override
        public SourceType type() {
            return local.type();
        }
    }

    /** A scalar operator, a cast, a scalar function, or a test for a null tensor. */
    record Arithmetic(Operation operation, Primitive type, List<Expr> operands, Location at) implements Expr {}

    /** {@code ?:}, and so {@code &&} and {@code ||}. */
    record Conditional(Expr condition, Expr yes, Expr no, SourceType type, Location at) implements Expr {}

    /** A switch expression. Its results are converted only when it is built, since what it is assigned to may change its type. */
    record Switch(Stmt body, List<Expr> results, SourceType type, Location at) implements Expr {}

    /** A method of Tilewright's API. The receiver, if there is one, is the first argument. */
    record ApiCall(ApiType owner, String name, List<Expr> arguments, SourceType type, Location at) implements Expr {}

    /** A call of a kernel or a helper whose source is at hand. */
    record Invoke(Routine callee, List<Expr> arguments, SourceType type, Location at) implements Expr {}

    /** A call of a kernel from a jar. */
    record InvokeLibrary(KernelCall call, List<Expr> arguments, SourceType type, Location at) implements Expr {}

    record NewRecord(RecordType type, List<Expr> components) implements Expr {}

    record Select(Expr record, RecordType.Component component) implements Expr {
        @Override
        public SourceType type() {
            return component.type();
        }
    }

    /** The body of a grid, or a stage. */
    record Lambda(List<Local> parameters, Stmt body, Local result, Location at) implements Expr {
        @Override
        public SourceType type() {
            return SpecialType.LAMBDA;
        }
    }
}

package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.front.tree.Expr;

/** What to say of each Java construct that the language leaves out. */
final class Unsupported {
    private Unsupported() {}

    static Expr refuse(Tree tree, Context context) {
        return switch (tree.getKind()) {
            case NEW_ARRAY ->
                context.unsupported(tree, "an array", "pass the values in a Tensor, or choose with switch");

            case TRY -> context.unsupported(tree, "try", "catch the exception around the call of the kernel");
            case THROW -> context.unsupported(tree, "throw", "use require(condition, \"message\")");
            case ASSERT -> context.unsupported(tree, "assert", "use require(condition, \"message\")");
            case SYNCHRONIZED ->
                context.unsupported(tree, "synchronized", "take the lock around the call of the kernel");
            case INSTANCE_OF ->
                context.unsupported(tree, "instanceof", "read a record's components through its accessors");
            case LAMBDA_EXPRESSION, MEMBER_REFERENCE ->
                context.unsupported(
                        tree,
                        "a lambda or method reference here",
                        "pass it straight to grid or concurrently, or use a static helper");
            case CLASS, RECORD, ENUM, INTERFACE ->
                context.unsupported(tree, "a local class", "declare it outside the method");
            default -> context.doubt(tree, "this code is not understood");
        };
    }
}

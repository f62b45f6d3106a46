package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import org.jspecify.annotations.Nullable;

/** Reads the declarations of constructors. */
public final class Constructors {
    private Constructors() {}

    /** The call of {@code this(...)} if that is the constructor's whole body, else null. */
    public static @Nullable MethodInvocationTree delegation(MethodTree constructor) {
        BlockTree body = constructor.getBody();
        return body != null
                        && body.getStatements().size() == 1
                        && body.getStatements().getFirst() instanceof ExpressionStatementTree statement
                        && statement.getExpression() instanceof MethodInvocationTree call
                        && call.getMethodSelect() instanceof IdentifierTree name
                        && name.getName().contentEquals("this")
                ? call
                : null;
    }
}

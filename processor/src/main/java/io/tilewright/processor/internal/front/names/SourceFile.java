package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import io.tilewright.processor.internal.diagnostics.Anchor;
import io.tilewright.processor.internal.diagnostics.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.annotation.processing.Messager;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** One compilation unit, which turns its trees into locations. */
public final class SourceFile {
    private record TreeAnchor(SourceFile file, Tree tree) implements Anchor {
        @Override
        public void error(String text) {
            if (file.libraryErrors == null) {
                file.trees.printMessage(Diagnostic.Kind.ERROR, text, tree, file.unit);
            } else {
                file.libraryErrors.printError(text);
            }
        }

        @Override
        public boolean isInLibrary() {
            return file.isOfLibrary();
        }

        @Override
        public void warning(String text) {
            if (!isInLibrary()) {
                file.trees.printMessage(Diagnostic.Kind.WARNING, text, tree, file.unit);
            }
        }

        @Override
        public boolean suppresses(String tag) {
            return Suppressions.around(TreePath.getPath(file.unit, tree), tag);
        }

        @Override
        public @Nullable String calledName() {
            Tree named = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : null;
            return switch (named) {
                case IdentifierTree simple -> simple.getName().toString();
                case MemberSelectTree select -> select.getIdentifier().toString();
                case null, default ->
                    tree instanceof MemberReferenceTree reference
                            ? reference.getName().toString()
                            : null;
            };
        }

        @Override
        public List<String> arguments() {
            return tree instanceof MethodInvocationTree call && file.end(call) >= 0
                    ? call.getArguments().stream().map(file::textOf).toList()
                    : List.of();
        }

        @Override
        public String fileText() {
            return file.text;
        }
    }

    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

    private final Trees trees;
    private final CompilationUnitTree unit;
    private final @Nullable Messager libraryErrors;
    private final String name;
    private final String text;
    private final List<String> lines;

    /** Where each line but the first starts. Under {@code -g:none} javac keeps no map of lines. */
    private final int[] lineStarts;

    /** {@code libraryErrors} is for the file of a library, whose trees this compilation cannot point into. */
    SourceFile(Trees trees, CompilationUnitTree unit, @Nullable Messager libraryErrors) {
        this.libraryErrors = libraryErrors;
        this.trees = trees;
        this.unit = unit;
        String path = unit.getSourceFile().getName();
        name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        try {
            text = unit.getSourceFile().getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + path + " again", e);
        }
        lines = text.lines().map(String::strip).toList();
        lineStarts =
                LINE_BREAK.matcher(text).results().mapToInt(MatchResult::end).toArray();
    }

    public CompilationUnitTree unit() {
        return unit;
    }

    public boolean isOfLibrary() {
        return libraryErrors != null;
    }

    String name() {
        return name;
    }

    /** The text of a tree as it was written. */
    String textOf(Tree tree) {
        return text.substring((int) start(tree), (int) end(tree));
    }

    /** Whether a method does nothing but evaluate this expression, and perhaps return it. */
    public boolean isWholeBody(Tree expression) {
        TreePath statement = TreePath.getPath(unit, expression).getParentPath();
        return (statement.getLeaf() instanceof ExpressionStatementTree || statement.getLeaf() instanceof ReturnTree)
                && statement.getParentPath().getLeaf() instanceof BlockTree block
                && block.getStatements().size() == 1
                && statement.getParentPath().getParentPath().getLeaf() instanceof MethodTree;
    }

    long start(Tree tree) {
        return trees.getSourcePositions().getStartPosition(unit, tree);
    }

    /** Negative for a tree that another processor made up. */
    long end(Tree tree) {
        return trees.getSourcePositions().getEndPosition(unit, tree);
    }

    int lineOf(long position) {
        int found = Arrays.binarySearch(lineStarts, (int) position);
        return found >= 0 ? found + 2 : -found;
    }

    public Location locate(Tree tree) {
        int line = lineOf(position(tree));
        return new Location(name, line, quote(line), new TreeAnchor(this, tree), null);
    }

    /** A line that only opens a call says little without the next. */
    private String quote(int line) {
        String own = line <= lines.size() ? lines.get(line - 1) : "";
        return own.endsWith("(") && line < lines.size() ? own + lines.get(line) : own;
    }

    /** Chains span lines, so a call lies where its method is named, as in a stack trace. */
    private long position(Tree tree) {
        SourcePositions positions = trees.getSourcePositions();
        long position = switch (tree) {
            case MethodInvocationTree call -> positions.getEndPosition(unit, call.getMethodSelect()) - 1;
            case BinaryTree binary -> positions.getEndPosition(unit, binary.getLeftOperand()) - 1;
            case MethodTree method
            when method.getReturnType() != null -> positions.getEndPosition(unit, method.getReturnType()) - 1;
            default -> -1;
        };
        return position >= 0 ? position : positions.getStartPosition(unit, tree);
    }
}

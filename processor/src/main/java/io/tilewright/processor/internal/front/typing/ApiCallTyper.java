package io.tilewright.processor.internal.front.typing;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.front.tree.Stmt;
import io.tilewright.processor.internal.front.tree.Use;
import io.tilewright.processor.internal.ir.TileType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Types calls of Tilewright's API, and notes which of them only some kernels may make. */
final class ApiCallTyper {
    private static final Set<String> ORDINARY_CODE_ONLY = Set.of(
            "wrap", "of", "toArray", "toIntArray", "toString", "equals", "hashCode", "iterator", "values", "valueOf");
    private static final Set<String> LOCAL_TO_A_RANK =
            Set.of("rank", "size", "isMember", "replicated", "sharded", "partial");
    private static final Set<String> GRIDS = Set.of("grid", "gridSum", "gridMax", "gridMin");
    private static final Set<String> TENSOR_MAKERS = Set.of("zeros", "to", "packed");
    private static final Set<String> SHAPE_TAKERS = Set.of("zeros", "reshape", "window");

    private final Context context;

    ApiCallTyper(Context context) {
        this.context = context;
    }

    static boolean isInLanguage(ExecutableElement method) {
        return ApiType.of(ClassNames.owner(method)) != ApiType.STRING
                && !ORDINARY_CODE_ONLY.contains(method.getSimpleName().toString());
    }

    Expr type(ApiType owner, CallSite site) throws Refusal {
        String name = site.name();
        SourceType type = switch (name) {
            case "shape" -> SpecialType.SHAPE;
            case "stream" -> SpecialType.SHARDS;
            default -> context.types.of(site.method().getReturnType());
        };
        Location at = context.at(site.tree());
        Use.Need need = need(owner, name, type);
        if (need != null) {
            context.use(need, owner == ApiType.KERNELS ? name : site.qualifiedName(), at);
        }
        List<Expr> arguments = new ArrayList<>();
        if (site.receiver() != null) {
            arguments.add(site.receiver());
        }
        for (int i = 0; i < site.arguments().size(); i++) {
            arguments.add(
                    isLaunch(need) ? launchArgument(site, i, Objects.requireNonNull(need)) : argument(site, i, type));
        }
        return arguments.stream().anyMatch(Expr::isInvalid)
                ? Expr.invalid()
                : new Expr.ApiCall(owner, name, arguments, type, at);
    }

    private static boolean isLaunch(Use.@Nullable Need need) {
        return need == Use.Need.GRID || need == Use.Need.CONCURRENTLY;
    }

    private static Use.@Nullable Need need(ApiType owner, String name, SourceType type) {
        if (type.holdsTile()) {
            return name.equals("matmul") ? Use.Need.MATMUL : Use.Need.TILE;
        }
        return switch (owner) {
            case KERNELS ->
                switch (name) {
                    case "concurrently" -> Use.Need.CONCURRENTLY;
                    case "fifo" -> Use.Need.FIFO;
                    default -> GRIDS.contains(name) ? Use.Need.GRID : null;
                };
            case TENSOR -> TENSOR_MAKERS.contains(name) ? Use.Need.HOST : null;
            case COMMUNICATOR -> {
                if (type == ApiType.WINDOW || type == ApiType.SIGNAL) {
                    yield Use.Need.WINDOW;
                }
                yield LOCAL_TO_A_RANK.contains(name) ? null : Use.Need.HOST;
            }
            default -> null;
        };
    }

    private Expr argument(CallSite site, int index, SourceType result) throws Refusal {
        Expr argument = site.arguments().get(index);
        Tree written = site.written().get(index);
        if (argument.type() == SpecialType.SHAPE) {
            return SHAPE_TAKERS.contains(site.name()) ? argument : context.expressions.refuseShape(written);
        }
        SourceType parameter = context.types.of(site.choice().parameterFor(index));
        return parameter == Primitive.DOUBLE
                        && result.holdsTile()
                        && elementBeside(site, result) == TileType.Element.FLOAT
                ? context.operators.toTileOperand(argument, written)
                : context.operators.convert(argument, parameter, written);
    }

    /** The element type that a scalar operand takes: that of the numbers among the call's tiles, or else of its result. */
    private static TileType.@Nullable Element elementBeside(CallSite site, SourceType result) {
        Stream<SourceType> operands = Stream.concat(Stream.ofNullable(site.receiver()), site.arguments().stream())
                .map(Expr::type);
        return Stream.concat(operands, Stream.of(result))
                .filter(SourceType::holdsTile)
                .map(tile -> ((TileType) tile.leaves().getFirst().type()).element())
                .filter(element -> element != TileType.Element.MASK)
                .findFirst()
                .orElse(null);
    }

    private Expr launchArgument(CallSite site, int index, Use.Need launch) throws Refusal {
        boolean isGrid = launch == Use.Need.GRID;
        if (isGrid && index < site.arguments().size() - 1) {
            Expr axis = site.arguments().get(index);
            boolean isAxis = axis.type() == ApiType.RANGE || axis.type() == ApiType.BLOCKS;
            return isAxis ? axis : argument(site, index, SpecialType.VOID);
        }
        return lambda(site.written().get(index), isGrid ? index : 0, resultOfLambda(site.method()), launch);
    }

    /** A mistake in a grid's blocks should not hide those in its body. */
    void findMistakesInLambdas(ExecutableElement method, List<? extends Tree> written) {
        if (ApiType.of(ClassNames.owner(method)) == ApiType.KERNELS
                && GRIDS.contains(method.getSimpleName().toString())
                && written.getLast() instanceof LambdaExpressionTree last) {
            lambda(last, last.getParameters().size(), resultOfLambda(method), Use.Need.GRID);
        }
    }

    private static SourceType resultOfLambda(ExecutableElement launcher) {
        return launcher.getReturnType().getKind() == TypeKind.VOID ? SpecialType.VOID : Primitive.DOUBLE;
    }

    /** Types a lambda or a method reference that takes some ranges. */
    private Expr lambda(Tree written, int ranges, SourceType gives, Use.Need launch) {
        Tree tree = ExpressionTyper.withoutParentheses((ExpressionTree) written);
        // Not a hidden variable, which the loops around the lambda would carry.
        Local result = context.variables.declare("_", gives);
        int mark = context.variables.mark();
        Expr lambda = context.inside(launch, () -> switch (tree) {
            case LambdaExpressionTree block
            when block.getParameters().size() == ranges -> lambdaBody(block, result, mark);
            case LambdaExpressionTree _ -> context.doubt(tree, "this lambda must have " + ranges + " parameters");
            case MemberReferenceTree reference -> referenceBody(reference, ranges, result);
            default -> context.unsupported(tree, "this as the code to launch", "write a lambda or a method reference");
        });
        context.variables.leave(mark);
        return lambda;
    }

    private Expr lambdaBody(LambdaExpressionTree tree, Local result, int firstLocal) {
        List<Local> parameters = new ArrayList<>();
        tree.getParameters()
                .forEach(parameter -> parameters.add(context.statements.declareAs(parameter, ApiType.RANGE)));
        Stmt body = tree.getBody() instanceof BlockTree block
                ? context.statements.body(block, result, firstLocal)
                : giving(result, context.expressions.type((ExpressionTree) tree.getBody()), tree.getBody());
        return new Expr.Lambda(parameters, body, result, context.at(tree));
    }

    private Expr referenceBody(MemberReferenceTree tree, int ranges, Local result) {
        Location at = context.at(tree);
        List<Local> parameters = new ArrayList<>();
        for (int i = 0; i < ranges; i++) {
            parameters.add(context.variables.declare("_", ApiType.RANGE));
        }
        List<Expr> arguments = parameters.stream()
                .<Expr>map(parameter -> new Expr.Read(parameter, at))
                .toList();
        return new Expr.Lambda(parameters, giving(result, context.calls.reference(tree, arguments), tree), result, at);
    }

    /** The body of a lambda that is one expression. */
    private Stmt giving(Local result, Expr value, Tree written) {
        return new Stmt.Evaluate(
                result.type() == SpecialType.VOID
                        ? value
                        : context.variables.assign(
                                result, context.operators.convert(value, result.type(), written), false));
    }
}

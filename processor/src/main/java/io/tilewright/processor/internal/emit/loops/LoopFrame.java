package io.tilewright.processor.internal.emit.loops;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.emit.source.Syntax;
import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.tile.Reduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a loop's scalar and vector forms share: the parameters, the loop over rows, and where each row starts. */
final class LoopFrame {
    /** An array and the index where the run starts in it. */
    record Run(String array, String start) {}

    private static final ClassName BUFFER = Syntax.runtime("tile.TileBuffer");

    final Names names = new Names("i", "row", "rows", "length", "odd", "head", "masked");
    final Map<Value, Run> runs = new HashMap<>();
    final Map<Value, String> scalars = new HashMap<>();
    final List<Run> outputs = new ArrayList<>();

    private final RowLoop loop;
    private final MethodSpec.Builder method;
    private final List<String> buffers = new ArrayList<>();

    /** These calls come first, because C2 stops inlining once it has read much vector code. */
    private final CodeBlock.Builder rowStart = CodeBlock.builder();

    LoopFrame(String name, RowLoop loop) {
        this.loop = loop;
        method = MethodSpec.methodBuilder(name).returns(loop.returnsTotal() ? TypeName.FLOAT : TypeName.VOID);
        for (Value input : loop.body().params()) {
            if (loop.isRun(input)) {
                runs.put(input, run(inputName(input), input));
            } else {
                scalars.put(input, scalar(input));
            }
        }
        for (Value output : loop.body().yields()) {
            if (output.isTile()) {
                outputs.add(run(output.name() == null ? "out" : output.name() + "Out", output));
            }
        }
        if (loop.hasRows()) {
            method.addParameter(TypeName.INT, "rows");
        }
        method.addParameter(TypeName.INT, "length");
    }

    static String nameOf(Value value, String otherwise) {
        return Objects.requireNonNullElse(value.name(), otherwise);
    }

    static TileType.Element elementOf(Value value) {
        return value.isTile()
                ? value.tileType().element()
                : value.type() == Scalar.INT ? TileType.Element.INT : TileType.Element.FLOAT;
    }

    static boolean isInt(Value value) {
        return elementOf(value) == TileType.Element.INT;
    }

    /** Makes one run of rows that lie end to end, so that narrow ones fill whole vectors. */
    CodeBlock joinRows() {
        if (!loop.hasRows() || !loop.ignoresRows()) {
            return CodeBlock.of("");
        }
        String dense = buffers.stream().map(name -> name + ".stride == length").collect(Collectors.joining("\n&& "));
        return CodeBlock.builder()
                .beginControlFlow("if ($>$>$L$<$<)", dense)
                .addStatement("length *= rows")
                .addStatement("rows = 1")
                .endControlFlow()
                .build();
    }

    /** The method that does {@code setUp} once and {@code run} for each row. A fold along it gives {@code folded}. */
    MethodSpec.Builder method(CodeBlock setUp, CodeBlock run, @Nullable CodeBlock folded) {
        Reduction.Fold fold = loop.foldAlong();
        // Named last and only where needed, so that a user's own total keeps its name.
        String total = loop.returnsTotal() && loop.hasRows() ? names.fresh("total") : null;
        method.addCode(setUp);
        if (fold != null && total != null) {
            method.addStatement("float $L = $L", total, Syntax.literal(Value.of(fold.identity())));
        }
        if (loop.hasRows()) {
            method.beginControlFlow("for (int row = 0; row < rows; row++)");
        }
        method.addCode(rowStart.build()).addCode(run);
        if (fold != null && folded != null) {
            if (total != null) {
                method.addStatement("$L = $L", total, ScalarLoop.fold(fold, total, folded));
            } else if (loop.returnsTotal()) {
                method.addStatement("return $L", folded);
            } else {
                method.addStatement(
                        "$L[$L] = $L",
                        outputs.getLast().array(),
                        outputs.getLast().start(),
                        folded);
            }
        }
        if (loop.hasRows()) {
            method.endControlFlow();
        }
        return total == null ? method : method.addStatement("return $L", total);
    }

    private Run run(String name, Value tile) {
        String buffer = buffer(name);
        Run run = new Run(buffer + ".data", names.fresh(name + "At"));
        rowStart.addStatement("int $L = $L", run.start(), start(buffer, tile));
        return run;
    }

    private String scalar(Value input) {
        TypeName type = isInt(input) ? TypeName.INT : TypeName.FLOAT;
        if (!input.isTile()) {
            String name = names.fresh(nameOf(input, "scalar"));
            method.addParameter(type, name);
            return name;
        }
        String buffer = buffer(inputName(input));
        String name = names.fresh(inputName(input));
        CodeBlock element = CodeBlock.of("$L.data[$L]", buffer, start(buffer, input));
        rowStart.addStatement(
                "$T $L = $L",
                type,
                name,
                isInt(input) ? CodeBlock.of("$T.floatToRawIntBits($L)", Float.class, element) : element);
        return name;
    }

    private String buffer(String name) {
        String buffer = names.fresh(name + "Tile");
        method.addParameter(BUFFER, buffer);
        buffers.add(buffer);
        return buffer;
    }

    /** An input tile's name, fit for its elements. */
    static String inputName(Value input) {
        String name = nameOf(input, "in");
        return name.endsWith("Tile") && !name.equals("Tile") ? name.substring(0, name.length() - 4) : name;
    }

    private String start(String buffer, Value tile) {
        return buffer + (loop.hasRows() && tile.tileType().rows() == TileType.Axis.RANGE ? ".at(row)" : ".offset");
    }
}

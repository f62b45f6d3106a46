package io.tilewright.processor.internal.pipeline;

import io.tilewright.processor.internal.check.CheckDomains;
import io.tilewright.processor.internal.check.CheckFifos;
import io.tilewright.processor.internal.check.CheckSharedWrites;
import io.tilewright.processor.internal.check.CheckSizes;
import io.tilewright.processor.internal.check.CheckUniformity;
import io.tilewright.processor.internal.check.InferFifoSizes;
import io.tilewright.processor.internal.check.InferShapes;
import io.tilewright.processor.internal.diagnostics.Diagnostics;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.verify.Verifier;
import io.tilewright.processor.internal.lower.AssignBuffers;
import io.tilewright.processor.internal.lower.FoldConstantTiles;
import io.tilewright.processor.internal.lower.FuseElementwise;
import io.tilewright.processor.internal.lower.FuseMatmuls;
import io.tilewright.processor.internal.lower.HoistViews;
import io.tilewright.processor.internal.lower.LowerCollectives;
import io.tilewright.processor.internal.lower.LowerLoopState;
import io.tilewright.processor.internal.lower.LowerResharding;
import io.tilewright.processor.internal.lower.LowerStreams;
import io.tilewright.processor.internal.lower.MergeLoops;
import io.tilewright.processor.internal.lower.ProtectViews;
import io.tilewright.processor.internal.lower.RunStacksAhead;
import io.tilewright.processor.internal.lower.SettleElements;
import io.tilewright.processor.internal.lower.SettleLoads;
import io.tilewright.processor.internal.lower.ShortenExp;
import io.tilewright.processor.internal.lower.Simplify;
import io.tilewright.processor.internal.lower.SinkWaits;
import io.tilewright.processor.internal.lower.TileNames;
import io.tilewright.processor.internal.lower.blocks.ChooseBlocks;
import io.tilewright.processor.internal.lower.blocks.JoinBlocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The compiler's passes, in order. */
public final class Passes {
    /** A step of the compiler. One that reports an error ends the run, after any checks next to it. */
    public record Pass(String name, boolean onlyChecks, UnaryOperator<Kernel> action) {}

    /** Tests, which enable assertions, find the pass that broke the IR. A user's build only makes sure that none did. */
    private static final boolean VERIFIES_EACH_PASS = Passes.class.desiredAssertionStatus();

    private Passes() {}

    /** All that a kernel which takes a FIFO needs: it is compiled only as part of its callers. */
    public static List<Pass> shapes(Diagnostics diagnostics) {
        return List.of(
                change("simplify", Simplify::beforeShapes),
                change("infer-shapes", kernel -> InferShapes.run(kernel, diagnostics)),
                change("simplify-sizes", Simplify::run),
                change("infer-fifo-sizes", kernel -> Simplify.run(InferFifoSizes.run(kernel))),
                check("check-sizes", CheckSizes::run, diagnostics));
    }

    /** {@code carriedTiles} is told how each carried tile was lowered. */
    public static List<Pass> all(Diagnostics diagnostics, Consumer<String> carriedTiles) {
        List<Pass> passes = new ArrayList<>(shapes(diagnostics));
        passes.addAll(List.of(
                check("check-shared-writes", CheckSharedWrites::run, diagnostics),
                check("check-fifos", CheckFifos::run, diagnostics),
                check("check-domains", CheckDomains::run, diagnostics),
                check("check-uniformity", CheckUniformity::run, diagnostics),
                change("restore-calls", Passes::restoreCalls),
                changeWithRanks("lower-resharding", LowerResharding::run),
                changeWithRanks("lower-streams", LowerStreams::run),
                changeWithRanks("lower-collectives", LowerCollectives::run),
                changeWithRanks("sink-waits", SinkWaits::run),
                changeWithRanks("simplify-lowered", Simplify::run),
                change("fold-constant-tiles", FoldConstantTiles::run),
                change("shorten-exp", ShortenExp::run),
                change("join-blocks", JoinBlocks::run),
                change("choose-blocks", ChooseBlocks::run),
                change("fuse-matmuls", FuseMatmuls::run),
                change("fuse-elementwise", kernel -> FuseElementwise.run(TileNames.suggest(kernel))),
                change("merge-loops", MergeLoops::run),
                change("settle-loads", SettleLoads::run),
                change("protect-views", ProtectViews::run),
                change("lower-loop-state", kernel -> LowerLoopState.run(kernel, carriedTiles)),
                change("run-stacks-ahead", RunStacksAhead::run),
                change("assign-buffers", AssignBuffers::run),
                change("hoist-views", HoistViews::run),
                change("settle-elements", SettleElements::run)));
        return passes;
    }

    /** Returns the last IR, or null after an error. {@code observer} sees the IR that each pass leaves, by its name. */
    @SuppressWarnings("ReferenceEquality") // A pass that changes nothing returns what it was given.
    public static @Nullable Kernel run(
            List<Pass> passes, Kernel start, Diagnostics diagnostics, BiConsumer<String, Kernel> observer) {
        int errors = diagnostics.errorCount();
        Kernel kernel = start;
        if (VERIFIES_EACH_PASS) {
            Verifier.verify(kernel);
        }
        observer.accept("build", kernel);
        for (Pass pass : passes) {
            if (!pass.onlyChecks() && diagnostics.errorCount() > errors) {
                return null;
            }
            Kernel before = kernel;
            kernel = pass.action().apply(kernel);
            if (VERIFIES_EACH_PASS && kernel != before) {
                Verifier.verify(kernel);
            }
            observer.accept(pass.name(), kernel);
        }
        if (diagnostics.errorCount() > errors) {
            return null;
        }
        Verifier.verify(kernel);
        return kernel;
    }

    /**
     * Goes on with the body that calls host kernels, now that the checks have seen through them. The rare kernel that is
     * valid only thanks to a constant that one of them returns keeps them inlined.
     */
    private static Kernel restoreCalls(Kernel checked) {
        if (checked.withCalls() == null) {
            return checked;
        }
        Kernel calling =
                new Kernel(checked.name(), checked.parameters(), false, checked.withCalls(), checked.location());
        Diagnostics attempt = Diagnostics.silent();
        return Objects.requireNonNullElse(run(shapes(attempt), calling, attempt, (_, _) -> {}), checked);
    }

    private static Pass change(String name, UnaryOperator<Kernel> action) {
        return new Pass(name, false, action);
    }

    /** Most kernels know nothing of ranks, and need not pay for these passes. */
    private static Pass changeWithRanks(String name, UnaryOperator<Kernel> action) {
        return change(name, kernel -> kernel.body().contains(Passes::involvesRanks) ? action.apply(kernel) : kernel);
    }

    private static boolean involvesRanks(Op op) {
        for (Value operand : op.operands()) {
            if (operand.type() instanceof Handle handle && handle.isOfRanks()) {
                return true;
            }
        }
        return false;
    }

    private static Pass check(String name, BiConsumer<Kernel, Diagnostics> check, Diagnostics diagnostics) {
        return new Pass(name, true, kernel -> {
            check.accept(kernel, diagnostics);
            return kernel;
        });
    }
}

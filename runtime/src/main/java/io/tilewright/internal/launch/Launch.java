package io.tilewright.internal.launch;

import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.schedule.Cancellation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of a compiled kernel. It is made, run and closed by the calling thread. */
public abstract class Launch extends Frame implements AutoCloseable {
    /** Ends something that lives as long as the call, such as a window. */
    public interface CloseHook {
        void close(boolean failed);
    }

    private final boolean nested;
    private final Span span;
    private @Nullable GridRunner gridRunner;
    private @Nullable Deque<CloseHook> hooks;
    private boolean hasConfinedArgument;
    private boolean succeeded;

    /** {@code kernel} is like {@code Dense.forward}. Fails if a setting is bad or the thread has been interrupted. */
    protected Launch(String kernel) {
        Settings.requireValid();
        Trace.requireValid();
        Cancellation enclosing = Cancellation.enclosing();
        Cancellation cancellation = enclosing == null ? new Cancellation(kernel) : enclosing;
        cancellation.check();
        super(ScratchPool.LAUNCHES.take(scratchHint()), cancellation);
        nested = enclosing != null;
        span = Trace.kernel(kernel);
    }

    /**
     * The first statement of every generated method. Classes from every version call it, so its name and signature must
     * never change.
     */
    public static void requireVersion(String stamp, String className) {
        if (!Compatibility.accepts(stamp)) {
            throw Fault.at(className, Compatibility.refusal(stamp));
        }
    }

    public static <T> T required(@Nullable T argument, String name) {
        return Fault.required(argument, name);
    }

    @Override
    public final Launch launch() {
        return this;
    }

    /** Points {@code view} at an argument; a null one fails only where it is used. */
    protected final void bind(View view, @Nullable Tensor argument, String name) {
        view.bind(Tensors.view(argument), name);
        if (Settings.stagesOnThreads() && !view.isAbsent() && view.storage(null).isConfined()) {
            hasConfinedArgument = true;
        }
    }

    /** {@code blocks} builds the grid's body, at most once for each thread that takes part. */
    protected final Grid grid(Function<Frame, Block> blocks) {
        return new Grid(this, blocks);
    }

    /** Hooks run when the call ends, the newest first. The calling thread. */
    public final void onClose(CloseHook hook) {
        if (hooks == null) {
            hooks = new ArrayDeque<>();
        }
        hooks.push(hook);
    }

    /** The last step of a call that did not fail. */
    public final void succeeded() {
        succeeded = true;
    }

    /** Runs the hooks and gives the scratch back. Once only. */
    @Override
    public final void close() {
        try {
            if (hooks != null) {
                runHooks(hooks);
            }
        } finally {
            if (gridRunner != null) {
                gridRunner.releaseScratch();
            }
            if (!succeeded) {
                // Thread ranks work in each other's memory, and a failed call has not waited for its peers to stop.
                scratch.abandonTemporaries();
            }
            ScratchPool.LAUNCHES.release(scratch, scratchHint());
            span.end();
        }
    }

    final GridRunner gridRunner() {
        if (gridRunner == null) {
            gridRunner = new GridRunner(this, nested ? 1 : Settings.threads());
        }
        return gridRunner;
    }

    final boolean mayThreadStages() {
        return Settings.stagesOnThreads() && !hasConfinedArgument;
    }

    /** Every hook runs; one that throws makes the call a failure for the rest. */
    private void runHooks(Deque<CloseHook> pending) {
        while (!pending.isEmpty()) {
            try {
                pending.pop().close(!succeeded);
            } catch (RuntimeException | Error first) {
                succeeded = false;
                try {
                    runHooks(pending);
                } catch (RuntimeException | Error later) {
                    if (!first.equals(later)) {
                        first.addSuppressed(later);
                    }
                }
                throw first;
            }
        }
    }

    private static int scratchHint() {
        return (int) Thread.currentThread().threadId() & Integer.MAX_VALUE;
    }
}

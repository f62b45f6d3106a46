package io.tilewright.internal.launch;

import io.tilewright.Tensor;
import io.tilewright.internal.bridge.Tensors;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.platform.Settings;
import io.tilewright.internal.schedule.Cancellation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import io.tilewright.internal.warm.StartUp;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call of a compiled kernel, with all the kernels that it calls. The calling thread opens and closes it. It stays with
 * its scratch for the next call, and so do the frames that were built on it, so that a warm call allocates nothing.
 */
public final class Launch extends Frame implements AutoCloseable {
    /** Ends something that lives as long as the call, such as a window. */
    public interface CloseHook {
        void close(boolean failed);
    }

    /** A frame, held weakly, so that an idle one keeps neither a user's class nor memory alive. */
    private static final class Kept extends WeakReference<Frame> {
        final Holdings holdings;

        Kept(Frame frame, Holdings holdings) {
            super(frame);
            this.holdings = holdings;
        }
    }

    private static final View[] NO_VIEWS = {};

    private final boolean nested;
    private final Arguments arguments = new Arguments();
    private final Map<Class<?>, Kept> frames = new WeakHashMap<>();

    /** The frame of this call, or else of the last, which is most often that of the next. */
    private @Nullable Kept current;

    private Span span = Span.NONE;
    private @Nullable GridRunner gridRunner;
    private @Nullable Deque<CloseHook> hooks;
    private boolean hasConfinedArgument;
    private boolean succeeded;

    private Launch(Scratch scratch, Cancellation cancellation, boolean nested) {
        super(null, scratch, cancellation);
        this.nested = nested;
    }

    /** {@code kernel} is like {@code Dense.forward}. Fails if a setting is bad or the thread has been interrupted. */
    public static Launch open(String kernel) {
        Settings.requireValid();
        Trace.requireValid();
        Cancellation enclosing = Cancellation.enclosing();
        Launch launch;
        if (enclosing == null) {
            Cancellation.requireUninterrupted(kernel);
            launch = idleOn(ScratchPool.LAUNCHES.take(scratchHint()));
            launch.cancellation.begin(kernel);
        } else {
            enclosing.check();
            launch = new Launch(ScratchPool.LAUNCHES.take(scratchHint()), enclosing, true);
        }
        launch.start(Trace.kernel(kernel));
        return launch;
    }

    private static Launch idleOn(Scratch scratch) {
        if (scratch.launch == null) {
            scratch.launch = new Launch(scratch, new Cancellation(), false);
        }
        return scratch.launch;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a garbage collector's barrier.
    private void start(Span newSpan) {
        succeeded = false;
        hasConfinedArgument = false;
        if (span != newSpan) {
            span = newSpan;
        }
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

    /** The frame of the kernel that was called, from an earlier call or else from {@code builder}. Once in a call. */
    public <F extends Frame> F frame(Class<F> type, Function<Frame, F> builder) {
        Frame frame = current == null ? null : current.get();
        return type.cast(type.isInstance(frame) ? frame : turnTo(type, builder));
    }

    private Frame turnTo(Class<?> type, Function<Frame, ? extends Frame> builder) {
        current = frames.get(type);
        Frame frame = current == null ? null : current.get();
        if (frame == null) {
            frame = builder.apply(this);
            current = new Kept(frame, scratch.holdings());
            frames.put(type, current);
        }
        return frame;
    }

    /** A view of an argument for this call, under the name that messages will use. A null one fails only where it is used. */
    public View argument(@Nullable Tensor tensor, String name) {
        View view = arguments.next();
        view.bind(Tensors.view(tensor), name);
        if (Settings.stagesOnThreads() && !view.isAbsent() && view.storage(null).isConfined()) {
            hasConfinedArgument = true;
        }
        return view;
    }

    /** Hooks run when the call ends, the newest first. The calling thread. */
    public void onClose(CloseHook hook) {
        if (hooks == null) {
            hooks = new ArrayDeque<>();
        }
        hooks.push(hook);
    }

    /** The last step of a call that did not fail. */
    public void succeeded() {
        succeeded = true;
    }

    /** Runs the hooks and gives the scratch back. Once only. */
    @Override
    public void close() {
        try {
            if (hooks != null) {
                runHooks(hooks);
            }
        } finally {
            if (gridRunner != null) {
                gridRunner.endCall();
            }
            if (!nested) {
                cancellation.end();
            }
            if (!succeeded) {
                // Thread ranks work in each other's memory, and a failed call has not waited for its peers to stop.
                scratch.abandonTemporaries();
                // Its frames hold those temporaries, and may have stopped in any state.
                scratch.launch = null;
            }
            arguments.clear();
            Scratch.Usage usage = scratch.cleanUp(current == null ? null : current.holdings);
            span.end();
            StartUp.noteEndOfCall();
            // Last, since another thread may have this launch from then on.
            ScratchPool.LAUNCHES.release(scratch, usage, scratchHint());
        }
    }

    GridRunner gridRunner() {
        if (gridRunner == null) {
            gridRunner = new GridRunner(this);
        }
        return gridRunner;
    }

    /** A hash of the sizes of the tensors that the call sees now. */
    int hashOfSizes() {
        return arguments.hashOfSizes(current == null ? NO_VIEWS : current.holdings.views());
    }

    int threads() {
        return nested ? 1 : Settings.threads();
    }

    boolean mayThreadStages() {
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

package io.tilewright.internal.plain;

import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import java.util.function.Supplier;

/** Runs what touches a tensor's elements in the plain Java run, under the rules for thread-confined memory. */
public final class Confinement {
    private Confinement() {}

    public static <T> T call(View view, Supplier<T> action) {
        SlowRunNotice.INSTANCE.accessed();
        if (!view.storage(null).isConfined()) {
            return action.get();
        }
        if (PlainGrid.isRunning()) {
            view.requireShared(null);
        }
        try {
            // Compiled stages share their caller's thread, and so its confined memory.
            return PlainStage.onLaunchingThread(action);
        } catch (KernelException elsewhere) {
            // Made again, so that it names the stage's line and not the launching thread's.
            throw Fault.at(null, Fault.problem(elsewhere), elsewhere.getCause());
        }
    }

    public static void run(View view, Runnable action) {
        call(view, () -> {
            action.run();
            return view;
        });
    }
}

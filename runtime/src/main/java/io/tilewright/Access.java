package io.tilewright;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import java.util.function.Supplier;

/** Runs what touches a tensor's elements in the plain Java run, under the rules for thread-confined memory. */
final class Access {
    private Access() {}

    static <T> T call(View view, Supplier<T> action) {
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

    static void run(View view, Runnable action) {
        call(view, () -> {
            action.run();
            return view;
        });
    }
}

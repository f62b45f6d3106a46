package io.tilewright.collective;

import io.tilewright.internal.bridge.SharedSecrets;
import io.tilewright.internal.ranks.algorithms.Group;
import io.tilewright.internal.ranks.algorithms.SharedSignal;
import io.tilewright.internal.ranks.algorithms.SharedTensor;
import org.jspecify.annotations.Nullable;

/** What this package shares with the rest of the runtime. */
final class RankSecrets implements SharedSecrets.Ranks {
    @Override
    public Group group(Communicator communicator) {
        return communicator.group;
    }

    @Override
    public Communicator communicator(Group group) {
        return new Communicator(group);
    }

    @Override
    public SharedTensor shared(Window window) {
        return window.shared;
    }

    @Override
    public SharedSignal shared(Signal signal) {
        return signal.shared;
    }

    @Override
    public Window window(SharedTensor shared) {
        return new Window(shared);
    }

    @Override
    public Signal signal(SharedSignal shared) {
        return new Signal(shared);
    }

    @Override
    public CollectiveException collectiveException(String message, @Nullable Throwable cause) {
        return new CollectiveException(message, cause);
    }
}

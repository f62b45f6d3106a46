package io.tilewright.internal.ranks.builtins;

import io.tilewright.internal.launch.Launch;
import io.tilewright.internal.ranks.algorithms.ShardTransfers;
import org.jspecify.annotations.Nullable;

/** An open stream in generated code. It is reused once it is closed. */
public final class ShardStream {
    final ShardTransfers transfers;

    /** The call that opened it last, until that call ends. */
    private @Nullable Launch user;

    ShardStream(ShardTransfers transfers) {
        this.transfers = transfers;
    }

    /** A call that fails inside the loop abandons the stream. It is watched once, however often it opens the stream. */
    @SuppressWarnings("ReferenceEquality")
    void openedBy(Launch launch) {
        if (user != launch) {
            user = launch;
            launch.onClose(_ -> {
                if (user == launch) {
                    user = null;
                    transfers.markUnfinished();
                }
            });
        }
    }
}

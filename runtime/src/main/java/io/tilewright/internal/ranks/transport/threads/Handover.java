package io.tilewright.internal.ranks.transport.threads;

import io.tilewright.internal.ranks.transport.Message;
import org.jspecify.annotations.Nullable;

/** The one message that may be under way from one rank to another. The receiver copies it from the sender's memory. */
final class Handover {
    private volatile @Nullable Message offered;
    private @Nullable String refusal;

    /** Sender only. */
    void offer(Message message) {
        offered = message;
    }

    /** Null before a message is offered and after it is taken. */
    @Nullable
    Message offered() {
        return offered;
    }

    /** Receiver only: ends the message, with the reason if it did not fit. */
    void take(@Nullable String refusal) {
        this.refusal = refusal;
        offered = null;
    }

    /** Sender only, once the message is taken. */
    @Nullable
    String refusal() {
        return refusal;
    }
}

package io.tilewright.internal.ranks.transport;

import org.jspecify.annotations.Nullable;

/** The transfers of one stream, which proceed while the rank computes. Only the rank's own thread uses it. */
public interface Feed {
    /** Starts sending this rank's shard. */
    void startSend(int peer, @Nullable String at);

    /** Starts receiving a peer's shard into buffer 0 or 1, first finishing what that buffer was receiving. */
    void startReceive(int buffer, int peer, long count, @Nullable String at);

    /** Waits for the shard of a buffer, which may be the peer's own memory. It is valid until the buffer starts again. */
    ElementRun await(int buffer, @Nullable String at);

    /** Finishes every transfer and meets. After it, no peer reads this rank's shard. */
    void close(CallSignature call, @Nullable String at);
}

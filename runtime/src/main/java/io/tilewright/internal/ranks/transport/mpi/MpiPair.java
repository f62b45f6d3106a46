package io.tilewright.internal.ranks.transport.mpi;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Message;
import org.jspecify.annotations.Nullable;

/** A send and a receive that advance independently, since the partner of one may be waiting for the other to end. */
final class MpiPair {
    private final MpiEndpoint endpoint;
    private final CallSignature arrived = new CallSignature();
    private final ElementRun carried = new ElementRun();

    MpiPair(MpiEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    void run(Message outgoing, @Nullable Peer to, Message incoming, @Nullable Peer from, @Nullable String at) {
        endpoint.waiting.requireIntact(at);
        endpoint.syncWindows();
        if (to != null) {
            startSend(outgoing, to);
        }
        if (from != null) {
            from.envelope.receive(from.callIn);
        }
        boolean accepted = false;
        for (int tries = 0; ; ) {
            boolean moved = to != null && to.dataOut.advance();
            if (from != null && !accepted && from.callIn.isDone()) {
                accept(incoming, from, at);
                accepted = true;
                moved = true;
            }
            moved |= from != null && from.dataIn.advance();
            if (from != null && !(accepted && from.dataIn.isIdle() && from.acceptedOut.isDone())) {
                tries = moved ? 0 : endpoint.waiting.pause(tries, from.rank, incoming.call, at);
            } else if (to != null && !(to.dataOut.isIdle() && to.acceptedIn.isDone() && to.callOut.isDone())) {
                tries = moved ? 0 : endpoint.waiting.pause(tries, to.rank, outgoing.call, at);
            } else {
                break;
            }
        }
        endpoint.syncWindows();
    }

    private void startSend(Message outgoing, Peer to) {
        endpoint.outgoing.write(outgoing.call, outgoing.elements, Envelope.MAX_CARRIED_BYTES);
        endpoint.outgoing.send(to.callOut);
        to.acceptedIn.receive(endpoint.resultChunk.address(), 0, Tags.ACCEPTED);
        if (!endpoint.outgoing.isCarried()) {
            to.dataOut.start(outgoing.elements, 0, outgoing.elements.count());
        }
    }

    private void accept(Message incoming, Peer from, @Nullable String at) {
        from.envelope.readCall(arrived);
        if (!arrived.feeds(incoming.call)) {
            throw endpoint.waiting.breakDown(Failures.mismatch(from.rank, arrived, endpoint.rank(), incoming.call), at);
        }
        from.acceptedOut.send(endpoint.resultChunk.address(), 0, Tags.ACCEPTED);
        ElementRun target = incoming.elements;
        if (from.envelope.isCarried()) {
            from.envelope
                    .carried(arrived, target.type(), 0, target.count(), carried)
                    .copyTo(0, target, 0, target.count());
        } else {
            from.dataIn.start(target, 0, target.count());
        }
    }
}

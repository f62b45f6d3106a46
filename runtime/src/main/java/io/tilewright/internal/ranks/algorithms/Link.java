package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.ranks.transport.CallSignature;
import io.tilewright.internal.ranks.transport.Routes;
import io.tilewright.internal.ranks.transport.Transport;

/** A rank's transport to one list of members, with the objects that its calls reuse. */
final class Link {
    final Transport transport;
    final Routes routes;
    final CallSignature call = new CallSignature();

    /** The windows made so far, which numbers them alike on all members. */
    long windowsMade;

    Link(Transport transport, int members) {
        this.transport = transport;
        routes = new Routes(members);
    }
}

package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.Overlap;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Message;
import io.tilewright.internal.ranks.transport.Operation;
import io.tilewright.internal.trace.Span;
import io.tilewright.internal.trace.Trace;
import org.jspecify.annotations.Nullable;

/** The calls between two ranks. */
public final class Pairs {
    private Pairs() {}

    public static void send(Group group, View tensor, int to, @Nullable String at) {
        exchange("send", group, tensor, to, tensor, Message.NO_PEER, at);
    }

    public static void recv(Group group, View tensor, int from, @Nullable String at) {
        exchange("recv", group, tensor, Message.NO_PEER, tensor, from, at);
    }

    public static void permute(Group group, View source, int to, View target, int from, @Nullable String at) {
        exchange("permute", group, source, to, target, from, at);
    }

    private static void exchange(
            String name, Group group, View source, int to, View target, int from, @Nullable String at) {
        boolean sends = to != Message.NO_PEER;
        boolean receives = from != Message.NO_PEER;
        Link link = group.enter(sends ? Operation.SEND : Operation.RECV, at);
        Rank rank = group.owner;
        int self = group.rank(at);
        if ((to == self) != (from == self)) {
            throw Fault.at(at, name + " names rank " + self + " as its own peer, so it would wait for itself for ever");
        }
        rank.outgoing.peer = to;
        rank.incoming.peer = from;
        if (receives) {
            address(rank.incoming, Operation.RECV, group, target, rank.target.write(target, at), at);
        }
        if (sends) {
            boolean overwritten = receives && Overlap.mayOverlap(source, target);
            address(
                    rank.outgoing,
                    Operation.SEND,
                    group,
                    source,
                    Movements.source(group, link, source, overwritten, at),
                    at);
        }
        long bytes = sends ? rank.outgoing.elements.bytes() : receives ? rank.incoming.elements.bytes() : 0;
        Span span = Trace.collective(name, self, group.size(), bytes);
        try {
            link.transport.pair(rank.outgoing, rank.incoming, at);
        } finally {
            span.end();
        }
        if (receives) {
            rank.target.writeBack(target, at);
        }
    }

    private static void address(
            Message message, Operation operation, Group group, View tensor, ElementRun elements, @Nullable String at) {
        group.requirePosition(message.peer, "peer", at);
        Group.sign(message.call.begin(operation, group.context(), message.peer), tensor, at);
        message.elements.set(elements, 0, elements.count());
    }
}

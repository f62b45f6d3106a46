package io.tilewright.internal.ranks.algorithms;

import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.fault.PlainScope;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.ranks.transport.ElementRun;
import io.tilewright.internal.ranks.transport.Endpoint;
import io.tilewright.internal.ranks.transport.Failures;
import io.tilewright.internal.ranks.transport.Message;
import io.tilewright.internal.ranks.transport.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The state of one rank for one run. Unless a method says otherwise, only the rank's own thread may call it. */
public final class Rank {
    private static final ScopedValue<Rank> CURRENT = ScopedValue.newInstance();

    /** What a rank does with the communicator of the whole world. */
    public interface Program<T extends @Nullable Object> {
        T run(Group world) throws Exception;
    }

    final Staging source = new Staging();
    final Staging target = new Staging();
    final RankOrderFold fold = new RankOrderFold();
    final Message outgoing = new Message();
    final Message incoming = new Message();
    final ElementRun nothing = new ElementRun();
    final Resharding resharding = new Resharding(this);

    /** Above the identity of every communicator that this rank has; the world's is 0. */
    long nextIdentity = 1;

    private final Endpoint endpoint;
    private final Thread thread = Thread.currentThread();
    private final Map<List<Integer>, Link> links = new HashMap<>();
    private final List<SharedResource> resources = new ArrayList<>();
    private volatile boolean ended;
    private int unfinishedStreams;

    private Rank(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    public static <T extends @Nullable Object> T run(Endpoint endpoint, Program<T> program) throws Exception {
        Rank rank = new Rank(endpoint);
        Group world = new Group(
                rank, new Roster(rank, IntStream.range(0, endpoint.size()).toArray()), 0);
        try {
            return ScopedValue.where(CURRENT, rank).call(() -> program.run(world));
        } finally {
            rank.ended = true;
        }
    }

    /** How many windows and signals the current thread's rank holds; 0 on any other thread. */
    public static int mark() {
        return CURRENT.isBound() ? CURRENT.get().resources.size() : 0;
    }

    /** Lets a kernel's result outlive the window that it is a view of, if there is one. */
    public static void keep(View result) {
        for (int i = 0, held = mark(); i < held; i++) {
            if (CURRENT.get().resources.get(i) instanceof SharedTensor window) {
                window.keepIfViewedBy(result);
            }
        }
    }

    /** Releases the windows and signals made since the mark, the oldest first. */
    public static void release(int mark, @Nullable String at) {
        if (CURRENT.isBound()) {
            List<SharedResource> resources = CURRENT.get().resources;
            while (resources.size() > mark) {
                resources.remove(mark).release(at);
            }
        }
    }

    int worldRank() {
        return endpoint.rank();
    }

    int worldSize() {
        return endpoint.size();
    }

    /** Communicators with the same members share one link, as their calls cannot overlap anyway. */
    Link link(int[] members) {
        return links.computeIfAbsent(
                Arrays.stream(members).boxed().toList(), _ -> new Link(endpoint.among(members), members.length));
    }

    void hold(SharedResource resource) {
        resources.add(resource);
    }

    /** Counts the streams that nothing guarantees will run to their end. */
    void countUnfinishedStream(int change) {
        unfinishedStreams += change;
    }

    /** Any thread. */
    void requireRunning(String what, @Nullable String at) {
        if (ended) {
            throw Fault.at(at, what + " is used after the run that made it has ended");
        }
    }

    /** Fails where this thread may not wait on another rank. Any thread. */
    @SuppressWarnings("ReferenceEquality")
    void requireMayWait(Operation operation, @Nullable String at) {
        requireRunning("the communicator", at);
        if (at == null) {
            // Generated code always gives a place, and the compiler has checked it.
            PlainScope.refuseWait(operation.label());
        }
        if (Thread.currentThread() != thread) {
            throw Fault.at(
                    at,
                    operation.label() + " waits on another rank, so it must be called by the thread that runs rank "
                            + worldRank() + ", not by '"
                            + Thread.currentThread().getName() + "'");
        }
    }

    void requireNoUnfinishedStream(Operation operation, @Nullable String at) {
        if (unfinishedStreams > 0) {
            throw Failures.collective(
                    at,
                    "rank " + worldRank() + " has abandoned a stream before " + operation.label()
                            + "; run every stream's loop to its end (only in a kernel may the loop itself hold a collective)");
        }
    }
}

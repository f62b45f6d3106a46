package io.tilewright.collective;

import static io.tilewright.Kernels.range;
import static io.tilewright.testing.Expect.eventually;

import io.tilewright.DType;
import io.tilewright.Tensor;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.stream.IntStream;

/** Ways in which rank 1 of a world goes wrong, each with words that the failure must have on every transport. */
enum Mistake {
    THROWS("rank 1 failed", "no input"),
    DIFFERENT_COUNT("rank 0: allReduce(F32 [5], SUM)", "rank 1: allReduce(F32 [6], SUM)"),
    DIFFERENT_ROOT("rank 0: broadcast(F32 [5], root 0)", "rank 1: broadcast(F32 [5], root 1)"),
    DIFFERENT_TEAM("rank 0: team(0, 1)", "rank 1: team(1, 0)"),
    CROSSED_SPLITS("allReduce(F32 [5], SUM) on another communicator"),
    CROSSED_TEAMS("allReduce(F32 [5], SUM) on another communicator"),
    CROSSED_SEND("rank 0: send(F32 [5], to 1) on another communicator"),
    WRONG_SHARD("the root's 5 rows", "rank 1: gather(F32 [*], root 0) with 4 rows"),
    WRONG_RESHARD("rank 1: source F32 [5], target F32 [4]"),
    WRONG_RECV("rank 0: send(F32 [5], to 1)", "rank 1: recv(I32 [5], from 0)"),
    BOTH_SEND("rank 0: waits in send(F32 [5], to 1)", "rank 1: waits in send(F32 [5], to 0)"),
    DIFFERENT_WINDOW_OP("rank 0: allReduce(SUM) of window", "rank 1: allReduce(MAX) of window"),
    RETURNS_EARLY("rank 1", "has returned"),
    NEVER_POSTS("signal.take(slot 0, at least 3)", "rank 1", "has returned"),
    CLOSES_ARENA("arena was closed while rank 1 was in recv(I8 [4194304], from 0)"),
    IS_LATE("timed out in barrier, waiting for rank 1", "300 ms"),
    ABANDONS_STREAM("rank 1 has abandoned a stream");

    private final String words;

    Mistake(String... words) {
        this.words = String.join("|", words);
    }

    String[] words() {
        return words.split("\\|", -1);
    }

    void commit(World world) {
        world.timeout(this == IS_LATE ? Duration.ofMillis(300) : Duration.ofHours(1))
                .run(this::body);
    }

    private static Communicator cross(Communicator first, Communicator second, boolean odd) {
        return odd ? second : first;
    }

    /** Rank 0 sends only after another thread of rank 1 has freed the target of the receive that is waiting for it. */
    private static void closeArenaInTransfer(Communicator comm) {
        int bytes = 4 << 20;
        Signal closed = comm.signal(1);
        if (comm.rank() == 0) {
            closed.await(0, 1);
            comm.send(Tensor.zeros(DType.I8, bytes), 1);
        } else if (comm.rank() == 1) {
            @SuppressWarnings("MustBeClosedChecker") // The other thread closes it.
            Arena arena = Arena.ofShared();
            Tensor target = Tensor.wrap(arena.allocate(bytes), DType.I8, bytes);
            Thread receiver = Thread.currentThread();
            Thread.ofPlatform().daemon().start(() -> {
                eventually("the receive waits", () -> receiver.getState() == Thread.State.TIMED_WAITING);
                arena.close();
                closed.post(0, 0, 1);
            });
            comm.recv(target, 0);
        }
    }

    private void body(Communicator comm) throws Exception {
        boolean odd = comm.rank() == 1;
        Tensor five = Tensor.zeros(5);
        switch (this) {
            case THROWS -> {
                if (odd) {
                    throw new IOException("no input");
                }
            }
            case DIFFERENT_COUNT -> comm.allReduce(odd ? Tensor.zeros(6) : five);
            case DIFFERENT_ROOT -> comm.broadcast(five, odd ? 1 : 0);
            case DIFFERENT_TEAM -> comm.team(odd ? 1 : 0, odd ? 0 : 1);
            case CROSSED_SPLITS ->
                cross(comm.split(0, 0), comm.split(0, 0), odd).allReduce(five);
            case CROSSED_TEAMS -> {
                int[] all = IntStream.range(0, comm.size()).toArray();
                cross(comm.team(all), comm.team(all), odd).allReduce(five);
            }
            case CROSSED_SEND ->
                cross(comm, comm.split(0, 0), odd).permute(five, comm.rank() == 0 ? 1 : -1, five, odd ? 0 : -1);
            case WRONG_SHARD ->
                comm.gather(odd ? Tensor.zeros(4) : Model.part(five, 0, comm.rank(), comm.size()), five, 0);
            case WRONG_RESHARD -> comm.reshard(five, comm.replicated(), Tensor.zeros(odd ? 4 : 5), comm.replicated());
            case WRONG_RECV -> comm.permute(five, comm.rank() == 0 ? 1 : -1, Tensor.zeros(DType.I32, 5), odd ? 0 : -1);
            case BOTH_SEND -> comm.send(five, comm.rank() < 2 ? 1 - comm.rank() : Communicator.NONE);
            case DIFFERENT_WINDOW_OP ->
                comm.window(DType.F32, 5).allReduce(comm.signal(comm.size()), odd ? ReduceOp.MAX : ReduceOp.SUM);
            case RETURNS_EARLY -> {
                if (odd) {
                    return;
                }
            }
            case NEVER_POSTS -> {
                Signal signal = comm.signal(1);
                signal.take(0, comm.rank() == 0 ? 3 : 0);
                return;
            }
            case CLOSES_ARENA -> closeArenaInTransfer(comm);
            case IS_LATE -> Thread.sleep(odd ? Duration.ofHours(1) : Duration.ZERO);
            case ABANDONS_STREAM -> {
                for (Shard shard : comm.stream(Tensor.zeros(1), range(comm.size()), Transfer.BROADCAST)) {
                    if (odd && shard.owner() == 0) {
                        break;
                    }
                }
            }
        }
        comm.barrier();
    }
}

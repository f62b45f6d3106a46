package io.tilewright.processor.internal.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.tilewright.processor.internal.ir.Control;
import io.tilewright.processor.internal.ir.Effect;
import io.tilewright.processor.internal.ir.Kernel;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Printer;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.scalar.ScalarOp;
import io.tilewright.processor.internal.ir.verify.Verifier;
import io.tilewright.processor.testing.Ir;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RankLoweringTest {
    private static Kernel build(String members) {
        return Simplify.run(Ir.kernel(members));
    }

    private static void assertPass(Kernel input, UnaryOperator<Kernel> pass, String before, String after) {
        Kernel output = pass.apply(input);
        Verifier.verify(output);
        assertEquals(before + "---\n" + after, Printer.print(input, false) + "---\n" + Printer.print(output, false));
    }

    /** The operations that pass the test, in order. */
    private static String operations(Kernel kernel, Predicate<Op> test) {
        Verifier.verify(kernel);
        StringJoiner names = new StringJoiner(" ");
        kernel.body().walk(op -> {
            if (test.test(op)) {
                names.add(op.kind().mnemonic().replace("builtin.reshard.", ""));
            }
        });
        return names.toString();
    }

    @Test
    void aReshardWithinOneTeamNamesOneCollective() {
        Kernel kernel = build("""
        @HostKernel static void run(Communicator comm, Tensor a, Tensor b) {
          comm.reshard(a, comm.replicated(), b, comm.replicated());
          comm.reshard(a, comm.replicated(), b, comm.sharded(1));
          comm.reshard(a, comm.sharded(0), b, comm.replicated());
          comm.reshard(a, comm.sharded(1), b, comm.sharded(1));
          comm.reshard(a, comm.sharded(0), b, comm.sharded(1));
          comm.reshard(a, comm.partial(ReduceOp.SUM), b, comm.replicated());
          comm.reshard(a, comm.partial(ReduceOp.MAX), b, comm.sharded(0));
        }
        """);
        assertEquals(
                "copy local_slice all_gather copy_shard all_to_all all_reduce reduce_scatter",
                operations(LowerResharding.run(kernel), _ -> true));
    }

    @Test
    void aReshardBetweenConstantTeamsNamesOneCollective() {
        Kernel kernel = build("""
        @HostKernel static void run(Communicator comm, Tensor a, Tensor b) {
          Communicator from = comm.team(0, 1);
          Communicator to = comm.team(1, 0);
          comm.reshard(a, from.replicated(), b, to.replicated());
          comm.reshard(a, from.replicated(), b, to.sharded(1));
          comm.reshard(a, from.sharded(0), b, to.replicated());
          comm.reshard(a, from.sharded(1), b, to.sharded(1));
          comm.reshard(a, from.partial(ReduceOp.SUM), b, to.replicated());
          comm.reshard(a, from.partial(ReduceOp.MAX), b, to.sharded(0));
          comm.reshard(a, from.sharded(0), b, comm.team(0, 1).replicated());
        }
        """);
        assertEquals(
                "broadcast scatter gather send_and_receive reduce_broadcast reduce_then_scatter all_gather",
                operations(LowerResharding.run(kernel), op -> !op.is(Collective.TEAM)));
    }

    @Test
    void aReshardThatOnlyTheRunDecidesNamesEachCandidate() {
        Kernel kernel = build("""
        @HostKernel static void run(Communicator comm, Communicator team, Tensor a, Tensor b, int axis) {
          comm.reshard(a, comm.sharded(0), b, team.sharded(axis));
        }
        """);
        assertPass(kernel, LowerResharding::run, """
        kernel Sample.run (%comm: communicator, %team: communicator, %a: tensor, %b: tensor, %axis: int) {
          comm.reshard<sharded, sharded> %comm, %a, %comm, 0, %b, %team, %axis
        }
        """, """
        kernel Sample.run (%comm: communicator, %team: communicator, %a: tensor, %b: tensor, %axis: int) {
          %sameTeam: boolean = comm.same_team %comm, %team
          if %sameTeam {
            %sameAxis: boolean = eq 0, %axis
            if %sameAxis {
              builtin.reshard.copy_shard %comm, %a, %comm, 0, %b, %team, %axis
            } {
              builtin.reshard.all_to_all %comm, %a, %comm, 0, %b, %team, %axis
            }
          } {
            builtin.reshard.send_and_receive %comm, %a, %comm, 0, %b, %team, %axis
          }
        }
        """);
    }

    @Test
    void aBroadcastStreamStartsEachRootAStepAhead() {
        Kernel kernel = build("""
        @HostKernel static int run(Communicator comm, Tensor mine, Tensor whole, Range rows) {
          int owners = 0;
          for (Shard shard : comm.stream(mine, rows, Transfer.BROADCAST)) {
            whole.slice(0, shard.rows()).copyFrom(shard.tensor());
            owners += shard.owner();
          }
          return owners;
        }
        """);
        assertPass(kernel, LowerStreams::run, """
        kernel Sample.run (%comm: communicator, %mine: tensor, %whole: tensor, %rowsStart: int, %rowsSize: int) {
          %owners: int = stream %comm, %mine, %rowsStart, %rowsSize, BROADCAST, 0 (%shardTensor: tensor, %shardRowsStart: int, %shardRowsSize: int, %shardOwner: int, %owners.2: int) {
            %1: tensor = tensor.slice %whole, 0, %shardRowsStart, %shardRowsSize
            tensor.copy_from %1, %shardTensor
            %owners.3: int = add %owners.2, %shardOwner
            yield %owners.3
          }
          yield %owners
        }
        """, """
        kernel Sample.run (%comm: communicator, %mine: tensor, %whole: tensor, %rowsStart: int, %rowsSize: int) {
          %stream: shard_stream = stream.open %comm, %mine, %rowsStart, %rowsSize, BROADCAST
          %steps: int = stream.steps %stream
          stream.start_broadcast %stream, 0
          %owners: int = for 0, %steps, 0 (%step: int, %owners.2: int) {
            %nextStep: int = add %step, 1
            stream.start_broadcast %stream, %nextStep
            %shardTensor: tensor = stream.await %stream, %step
            %shardRowsStart: int = stream.rows_start %stream, %step
            %shardRowsSize: int = stream.rows_size %stream, %step
            %shardOwner: int = stream.owner %stream, %step
            %1: tensor = tensor.slice %whole, 0, %shardRowsStart, %shardRowsSize
            tensor.copy_from %1, %shardTensor
            %owners.3: int = add %owners.2, %shardOwner
            yield true, %owners.3
          }
          stream.close %stream
          yield %owners
        }
        """);
    }

    @Test
    void aPermuteStreamMovesNothingForItsFirstStep() {
        String members = """
        @HostKernel static void run(Communicator comm, Tensor mine, Range rows, boolean all) {
          for (Shard shard : comm.stream(mine, rows, %s)) {}
        }
        """;
        Predicate<Op> moves = op -> op.is(Control.FOR) || op.kind().effects().contains(Effect.SYNCHRONIZES);
        assertEquals(
                "stream.open for stream.start_permute stream.await stream.close",
                operations(LowerStreams.run(build(members.formatted("Transfer.PERMUTE"))), moves));
        assertEquals(
                "stream.open stream.start_broadcast for stream.start_broadcast stream.start_permute stream.await stream.close",
                operations(
                        LowerStreams.run(build(members.formatted("all ? Transfer.BROADCAST : Transfer.PERMUTE"))),
                        moves));
    }

    @Test
    void hostCollectivesBecomeBuiltins() {
        Kernel kernel = build("""
        @HostKernel static void run(Communicator comm, Tensor t, Window window, Signal signal) {
          comm.split(0, 1).allReduce(t);
          window.allReduce(signal, ReduceOp.MAX);
        }
        """);
        assertPass(kernel, LowerCollectives::run, """
        kernel Sample.run (%comm: communicator, %t: tensor, %window: window, %signal: signal) {
          %1: communicator = comm.split %comm, 0, 1
          comm.all_reduce %1, %t, SUM
          window.all_reduce<in_host> %window, %signal, MAX
        }
        """, """
        kernel Sample.run (%comm: communicator, %t: tensor, %window: window, %signal: signal) {
          %1: communicator = builtin.split %comm, 0, 1
          builtin.all_reduce %1, %t, SUM
          window.builtin_all_reduce %window, %signal, MAX
        }
        """);
    }

    @Test
    void aVectorKernelsAllReduceBecomesPostsWaitsAndLoads() {
        Kernel kernel =
                build("@VectorKernel static void run(Window window, Signal signal) { window.allReduce(signal); }");
        assertPass(kernel, LowerCollectives::run, """
        kernel Sample.run (%window: window, %signal: signal) {
          window.all_reduce<in_tile_kernel> %window, %signal, SUM
        }
        """, """
        kernel Sample.run (%window: window, %signal: signal) {
          window.begin %window, %signal, SUM
          %rank: int = window.rank %window
          %ranks: int = window.size %window
          for 0, %ranks (%peer: int) {
            signal.post %signal, %peer, %rank, 1
            yield true
          }
          for 0, %ranks (%peer.2: int) {
            signal.take %signal, %peer.2, 1
            yield true
          }
          for 0, %ranks (%peer.3: int) {
            window.load_and_fold %window, %peer.3
            yield true
          }
          window.commit %window
          for 0, %ranks (%peer.4: int) {
            signal.post %signal, %peer.4, %rank, 1
            yield true
          }
          for 0, %ranks (%peer.5: int) {
            signal.take %signal, %peer.5, 1
            yield true
          }
        }
        """);
    }

    @Test
    void aWaitSinksToItsFirstUse() {
        Kernel kernel = build("""
        @HostKernel static void run(Communicator comm, Tensor mine, Tensor y, Range rows, boolean wanted) {
          for (Shard shard : comm.stream(mine, rows, Transfer.PERMUTE)) {
            y.fill(0);
            if (wanted) {
              y.fill(1);
              y.copyFrom(shard.tensor());
            }
          }
        }
        """);
        assertPass(Simplify.run(LowerStreams.run(kernel)), SinkWaits::run, """
        kernel Sample.run (%comm: communicator, %mine: tensor, %y: tensor, %rowsStart: int, %rowsSize: int, %wanted: boolean) {
          %stream: shard_stream = stream.open %comm, %mine, %rowsStart, %rowsSize, PERMUTE
          %steps: int = stream.steps %stream
          for 0, %steps (%step: int) {
            %nextStep: int = add %step, 1
            stream.start_permute %stream, %nextStep
            %shardTensor: tensor = stream.await %stream, %step
            tensor.fill %y, 0.0
            if %wanted {
              tensor.fill %y, 1.0
              tensor.copy_from %y, %shardTensor
            } {
            }
            yield true
          }
          stream.close %stream
        }
        """, """
        kernel Sample.run (%comm: communicator, %mine: tensor, %y: tensor, %rowsStart: int, %rowsSize: int, %wanted: boolean) {
          %stream: shard_stream = stream.open %comm, %mine, %rowsStart, %rowsSize, PERMUTE
          %steps: int = stream.steps %stream
          for 0, %steps (%step: int) {
            %nextStep: int = add %step, 1
            stream.start_permute %stream, %nextStep
            tensor.fill %y, 0.0
            if %wanted {
              tensor.fill %y, 1.0
              %shardTensor: tensor = stream.await %stream, %step
              tensor.copy_from %y, %shardTensor
            } {
            }
            yield true
          }
          stream.close %stream
        }
        """);
    }

    @Test
    void aWaitPassesNoCollectiveAndEntersNoLoop() {
        String members = """
        @HostKernel static void run(Communicator comm, Tensor mine, Tensor y, Range rows, int n) {
          for (Shard shard : comm.stream(mine, rows, Transfer.PERMUTE)) { y.fill(0); REST }
        }
        """;
        Map<String, String> orders = Map.of(
                "comm.barrier(); y.copyFrom(shard.tensor());", "stream.await builtin.barrier tensor.copy_from",
                "for (int i = 0; i < n; i++) y.copyFrom(shard.tensor());", "stream.await for tensor.copy_from",
                "if (n > 0) y.copyFrom(shard.tensor()); y.copyFrom(shard.tensor());",
                        "stream.await if tensor.copy_from tensor.copy_from",
                "", "stream.await");
        orders.forEach((body, order) -> {
            Kernel sunk = SinkWaits.run(
                    Simplify.run(LowerCollectives.run(LowerStreams.run(build(members.replace("REST", body))))));
            assertEquals(
                    "stream.open stream.steps for stream.start_permute tensor.fill " + order + " stream.close",
                    operations(sunk, op -> !(op.kind() instanceof ScalarOp)));
        });
    }
}

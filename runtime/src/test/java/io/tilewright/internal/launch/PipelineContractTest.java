package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.contains;
import static io.tilewright.testing.Expect.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.tilewright.DeadlockException;
import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.internal.fifo.Channel;
import io.tilewright.internal.fifo.Channel.Kind;
import io.tilewright.internal.memory.View;
import io.tilewright.internal.schedule.WorkerPool;
import io.tilewright.internal.tile.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds whether stages interleave or have a thread each. */
@ParameterizedClass(name = "on threads: {0}")
@ValueSource(booleans = {false, true})
@Timeout(120)
final class PipelineContractTest {
    private final boolean onThreads;
    private final List<String> seen = new ArrayList<>();

    PipelineContractTest(boolean onThreads) {
        this.onThreads = onThreads;
    }

    @Test
    void tilesArriveInOrderInEveryRun() {
        run(3, plan -> {
            Channel fifo = plan.fifo("tiles", 3);
            ScriptedStage consumer = plan.stage("consume");
            ScriptedStage producer = plan.stage("produce");
            for (int i = 0; i < 200; i++) {
                producer.push(fifo, 1, 1, i);
                consumer.pop(fifo, seen);
            }
        });
        assertEquals(IntStream.range(0, 600).mapToObj(i -> "1x1: " + i % 200).toList(), seen);
    }

    @Test
    void aTileCrossesWithoutACopy() {
        Object[] storage = new Object[2];
        run(plan -> {
            Channel fifo = plan.fifo("tiles", 1);
            plan.stage("produce")
                    .then(tile -> tile.allocate(4, 4, null))
                    .then(tile -> storage[0] = tile.data)
                    .push(fifo);
            plan.stage("consume").pop(fifo).then(tile -> storage[1] = tile.data);
        });
        assertSame(storage[0], storage[1]);
    }

    @Test
    void aPushedTileDoesNotChangeWithItsTensor() {
        float[] values = {1, 2, 3, 4};
        run(plan -> {
            View x = plan.frame.launch().argument(Tensor.wrap(values, 2, 2), "x");
            Channel fifo = plan.fifo("tiles", 2);
            plan.stage("both")
                    .then(tile -> Load.matrix(tile, x, 0, 2, 0, 2, null))
                    .pushCopy(fifo)
                    .push(fifo)
                    .then(tile -> values[0] = 9)
                    .pop(fifo, seen)
                    .pop(fifo, seen);
        });
        assertEquals(List.of("2x2: 1 2 3 4", "2x2: 1 2 3 4"), seen);
    }

    @Test
    void rowLanesGetTheirPartsEvenEmptyOnes() {
        assertEquals(List.of("1x2: 0 1", "1x2: 2 3", "0x2:"), partsOf(Kind.ROWS, 2, 2));
    }

    @Test
    void columnLanesGetTheirParts() {
        assertEquals(List.of("2x2: 0 1 4 5", "2x1: 2 6", "2x1: 3 7"), partsOf(Kind.COLS, 2, 4));
    }

    @Test
    void aFanOutGivesEveryLaneTheTile() {
        assertEquals(List.of("1x2: 0 1", "1x2: 0 1", "1x2: 0 1"), partsOf(Kind.FAN_OUT, 1, 2));
    }

    @Test
    void lanesJoinInOrder() {
        for (Kind kind : List.of(Kind.ROWS, Kind.COLS)) {
            run(plan -> {
                Channel out = plan.fifo("out", 1, kind, 3);
                Channel back = plan.fifo("back", 1, kind, 3);
                plan.stage("whole").push(out, 2, 4, 0).pop(back, seen);
                for (int lane = 2; lane >= 0; lane--) {
                    plan.stage("lane").pop(out.lane(lane)).push(back.lane(lane));
                }
            });
        }
        assertEquals(List.of("2x4: 0 1 2 3 4 5 6 7", "2x4: 0 1 2 3 4 5 6 7"), seen);
    }

    @Test
    void lanesThatDoNotFitTogetherFail() {
        KernelException failure = fails(KernelException.class, plan -> {
            Channel parts = plan.fifo("parts", 1, Kind.ROWS, 2);
            plan.stage("produce").push(parts.lane(0), 1, 37, 0).push(parts.lane(1), 1, 53, 0);
            plan.stage("consume").pop(parts);
        });
        contains(failure.getMessage(), ScriptedStage.POP_PLACE, "37", "53");
    }

    @Test
    void aDeadlockListsEveryStageAndItsFifo() {
        DeadlockException failure = fails(DeadlockException.class, plan -> {
            Channel terms = plan.fifo("terms", 2);
            Channel start = plan.fifo("start", 1, Kind.ROWS, 2);
            plan.stage("produce").push(terms).push(terms).push(terms);
            plan.stage("sum").pop(start.lane(1));
            plan.stage("idle");
        });
        contains(
                failure.getMessage(),
                "Test.java:20: deadlock",
                "stage 'produce' (Test.java:7) waits to push to FIFO 'terms' (made at Test.java:19; 2 of 2 slots full)"
                        + " at Test.java:11",
                "stage 'sum' (Test.java:3) waits to pop from lane 1 of FIFO 'start' (made at Test.java:19; 0 of 1 slots full)"
                        + " at Test.java:12",
                "stage 'idle' (Test.java:4) has ended");
    }

    @Test
    void waitingOnAStageThatEndsIsADeadlock() {
        fails(DeadlockException.class, plan -> {
            ScriptedStage consumer = plan.stage("consume").pop(plan.fifo("tiles", 1));
            plan.stage("leave").then(tile -> awaitSleep(consumer));
        });
    }

    @Test
    void aSlowStageIsNoDeadlock() {
        run(plan -> {
            Channel fifo = plan.fifo("tiles", 1);
            ScriptedStage consumer = plan.stage("consume").pop(fifo, seen);
            plan.stage("produce").then(tile -> awaitSleep(consumer)).push(fifo, 1, 1, 5);
        });
        assertEquals(List.of("1x1: 5"), seen);
    }

    @Test
    void aTileLeftOverFailsAtItsFifo() {
        KernelException failure = fails(KernelException.class, plan -> {
            Channel fifo = plan.fifo("terms", 2);
            plan.stage("produce").push(fifo).push(fifo);
            plan.stage("consume").pop(fifo);
        });
        assertEquals(KernelException.class, failure.getClass());
        assertTrue(failure.getMessage().startsWith("Test.java:19: "), failure.getMessage());
        contains(failure.getMessage(), "terms", "1 of 2");
    }

    @Test
    void aStageThatThrowsStopsTheWaitingAndTheBusy() {
        ArithmeticException thrown = new ArithmeticException();
        assertSame(thrown, fails(ArithmeticException.class, plan -> {
            ScriptedStage consumer = plan.stage("consume").pop(plan.fifo("tiles", 1));
            plan.stage("throw").then(tile -> {
                awaitSleep(consumer);
                throw thrown;
            });
            ScriptedStage busy = plan.stage("busy");
            busy.then(tile -> eventually("a stop", () -> {
                busy.checkpoint();
                return false;
            }));
        }));
    }

    @Test
    void anInterruptEndsTheStagesAndKeepsTheFlag() {
        Thread caller = Thread.currentThread();
        KernelException failure = fails(KernelException.class, plan -> {
            Channel fifo = plan.fifo("tiles", 1);
            ScriptedStage producer = plan.stage("produce").then(tile -> caller.interrupt());
            producer.then(tile -> producer.checkpoint()).push(fifo);
            plan.stage("consume").pop(fifo);
        });
        assertTrue(Thread.interrupted());
        contains(failure.getMessage(), "interrupted");
    }

    @Test
    void stagesHaveAThreadEachOrShareTheCallers() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        run(plan -> {
            Channel go = plan.fifo("go", 1, Kind.FAN_OUT, 2);
            plan.stage("a").pop(go.lane(0)).then(tile -> threads.add(Thread.currentThread()));
            plan.stage("b").pop(go.lane(1)).then(tile -> threads.add(Thread.currentThread()));
            plan.stage("c").push(go).then(tile -> threads.add(Thread.currentThread()));
        });
        assertEquals(onThreads ? 3 : 1, threads.size());
        assertTrue(threads.contains(Thread.currentThread()));
    }

    @Test
    void stagesMayOutnumberThePool() {
        run(plan -> {
            Channel in = plan.fifo("first", 1);
            Channel first = in;
            for (int i = 0; i < WorkerPool.MAX_STAGE_THREADS + 5; i++) {
                Channel out = plan.fifo("next", 1);
                plan.stage("relay").pop(in).push(out);
                in = out;
            }
            plan.stage("ends").push(first, 1, 1, 7).pop(in, seen);
        });
        assertEquals(List.of("1x1: 7"), seen);
    }

    @Test
    void aFailureInAnotherBlockEndsAPipeline() {
        AtomicInteger started = new AtomicInteger();
        IllegalStateException thrown = new IllegalStateException();
        TestLaunch.BlockBody body = (block, index, second, third) -> {
            if (index == 0) {
                eventually("the other block's stages", () -> started.get() > 0);
                throw thrown;
            }
            Plan plan = new Plan(block);
            plan.stage("consume").pop(plan.fifo("tiles", 1));
            ScriptedStage busy = plan.stage("busy").then(tile -> started.incrementAndGet());
            busy.then(tile -> eventually("a stop", () -> {
                busy.checkpoint();
                return false;
            }));
            plan.build().run(onThreads);
        };
        assertSame(thrown, assertThrows(IllegalStateException.class, () -> TestLaunch.callGrid(2, 2, body)));
    }

    /** Whether a network of FIFOs deadlocks does not depend on the schedule, so a simulation predicts it exactly. */
    @Test
    void randomPipelinesDeadlockExactlyWhenASimulationDoes() {
        Random random = new Random(1);
        int deadlocks = 0;
        for (int round = 0; round < 300; round++) {
            RandomPipeline network = new RandomPipeline(random);
            Consumer<Plan> script = plan -> network.script(plan::fifo, plan::stage);
            if (network.deadlocks()) {
                deadlocks++;
                fails(DeadlockException.class, script);
            } else {
                run(script);
            }
        }
        assertFalse(deadlocks < 30 || deadlocks > 270, "both outcomes need cases, but deadlocks: " + deadlocks);
    }

    private List<String> partsOf(Kind kind, int rows, int cols) {
        run(plan -> {
            Channel fifo = plan.fifo("parts", 1, kind, 3);
            plan.stage("produce").push(fifo, rows, cols, 0);
            plan.stage("consume")
                    .pop(fifo.lane(0), seen)
                    .pop(fifo.lane(1), seen)
                    .pop(fifo.lane(2), seen);
        });
        return seen;
    }

    private void awaitSleep(Stage stage) {
        eventually("a parked stage", () -> !onThreads || stage.sleeper != null);
    }

    private <T extends Throwable> T fails(Class<T> type, Consumer<Plan> script) {
        return assertThrows(type, () -> run(script));
    }

    private void run(Consumer<Plan> script) {
        run(1, script);
    }

    private void run(int times, Consumer<Plan> script) {
        TestLaunch.call(launch -> {
            Plan plan = new Plan(launch);
            script.accept(plan);
            Pipeline pipeline = plan.build();
            for (int i = 0; i < times; i++) {
                pipeline.run(onThreads);
            }
        });
    }

    private static final class Plan {
        final Frame frame;
        final List<Channel> channels = new ArrayList<>();
        final List<Stage> stages = new ArrayList<>();

        Plan(Frame frame) {
            this.frame = frame;
        }

        Channel fifo(String name, int slots) {
            return fifo(name, slots, Kind.PLAIN, 1);
        }

        Channel fifo(String name, int slots, Kind kind, int lanes) {
            channels.add(frame.channel(name, slots, kind, lanes, "Test.java:19"));
            return channels.getLast();
        }

        ScriptedStage stage(String name) {
            ScriptedStage stage = new ScriptedStage(frame, name);
            stages.add(stage);
            return stage;
        }

        Pipeline build() {
            return frame.pipeline("Test.java:20", channels.toArray(Channel[]::new), stages.toArray(Stage[]::new));
        }
    }
}

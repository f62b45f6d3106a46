package io.tilewright.internal.launch;

import io.tilewright.Tilewright;
import java.util.function.Consumer;

/** A kernel whose body and blocks are lambdas, called as generated code calls its own. */
public final class TestLaunch extends Frame {
    static final String GRID_PLACE = "Test.java:7";

    /** The body of a grid. */
    public interface BlockBody {
        void run(Block block, int first, int second, int third);
    }

    private TestLaunch(Frame parent) {
        super(parent);
    }

    public static void call(Consumer<TestLaunch> body) {
        call("Test.kernel", body);
    }

    public static void call(String kernel, Consumer<TestLaunch> body) {
        try (Launch launch = Launch.open(kernel)) {
            body.accept(new TestLaunch(launch));
            launch.succeeded();
        }
    }

    /** A call that is one grid along one axis. */
    public static void callGrid(int threads, int blocks, BlockBody body) {
        // A place of its own, or what is remembered of another test's grid could keep the workers asleep.
        String place = String.valueOf(GRID_PLACE.toCharArray());
        Tilewright.withThreads(threads, () -> call(launch -> launch.gridOf(body).run(blocks, 1, 1, place)));
    }

    Grid gridOf(BlockBody body) {
        return grid(worker -> new Block(worker) {
            @Override
            protected void run(int first, int second, int third) {
                body.run(this, first, second, third);
            }
        });
    }
}

package io.tilewright.internal.launch;

import static io.tilewright.testing.Expect.contains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.tilewright.DType;
import io.tilewright.KernelException;
import io.tilewright.internal.fault.Fault;
import io.tilewright.internal.memory.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class LaunchTest {
    private final List<String> closed = new ArrayList<>();

    @Test
    void aNullArgumentIsNamed() {
        KernelException failure =
                assertThrows(KernelException.class, () -> TestLaunch.call(launch -> Launch.required(null, "rows")));
        contains(failure.getMessage(), "'rows' is null");
    }

    @Test
    void hooksRunNewestFirst() {
        TestLaunch.call(launch -> {
            launch.launch().onClose(failed -> closed.add("older " + failed));
            launch.launch().onClose(failed -> closed.add("newer " + failed));
        });
        assertEquals(List.of("newer false", "older false"), closed);
    }

    @Test
    void hooksHearOfAFailure() {
        assertThrows(
                ArithmeticException.class,
                () -> TestLaunch.call(launch -> {
                    launch.launch().onClose(failed -> closed.add("failed " + failed));
                    throw new ArithmeticException();
                }));
        assertEquals(List.of("failed true"), closed);
    }

    @Test
    void aHookThatThrowsFailsTheCallForTheRest() {
        assertThrows(
                KernelException.class,
                () -> TestLaunch.call(launch -> {
                    launch.launch().onClose(failed -> closed.add("failed " + failed));
                    launch.launch().onClose(failed -> {
                        throw Fault.at("Test.java:1", "no");
                    });
                }));
        assertEquals(List.of("failed true"), closed);
    }

    @Test
    void shapesOfEveryLength() {
        TestLaunch.call(launch -> {
            List<int[]> shapes = List.of(
                    launch.shape(),
                    launch.shape(1),
                    launch.shape(1, 2),
                    launch.shape(1, 2, 3),
                    launch.shape(1, 2, 3, 4),
                    launch.shape(1, 2, 3, 4, 5),
                    launch.shape(1, 2, 3, 4, 5, 6),
                    launch.shape(1, 2, 3, 4, 5, 6, 7));
            for (int axes = 0; axes < shapes.size(); axes++) {
                assertArrayEquals(IntStream.rangeClosed(1, axes).toArray(), shapes.get(axes));
            }
            int[] ofView = launch.shapeOf(View.zeros(DType.I8, new int[] {5, 0, 2}, null), null);
            assertArrayEquals(new int[] {5, 0, 2}, ofView);
        });
    }
}

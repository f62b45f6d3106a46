package io.tilewright.internal.launch;

import io.tilewright.internal.memory.View;
import java.util.Arrays;

/** The views of a call's tensor arguments. */
final class Arguments {
    private View[] views = {};
    private int count;

    View next() {
        if (count == views.length) {
            views = Arrays.copyOf(views, count + 1);
            views[count] = new View();
        }
        return views[count++];
    }

    /** A hash of the sizes of the arguments, and of {@code others}. */
    int hashOfSizes(View[] others) {
        return 31 * hash(views, count) + hash(others, others.length);
    }

    private static int hash(View[] views, int count) {
        int hash = 0;
        for (int i = 0; i < count; i++) {
            hash = 31 * hash + (views[i].isAbsent() ? 0 : Long.hashCode(views[i].count()));
        }
        return hash;
    }

    void clear() {
        while (count > 0) {
            views[--count].release();
        }
    }
}

package io.tilewright.internal.launch;

import java.util.ArrayList;
import java.util.List;

/** Reusable objects of one kind, handed out in order. */
abstract class Shelf<T> {
    private final List<T> items = new ArrayList<>();
    private int next;
    private int used;

    abstract T make();

    /** Makes the item as good as new, with no reference to a user's memory. */
    abstract void clean(T item);

    /** Tells the memory that the item holds, and how much of it the call needed. */
    abstract void account(T item, Scratch.Usage usage);

    final T take() {
        if (next == items.size()) {
            items.add(make());
        }
        T item = items.get(next);
        if (next++ < used) {
            clean(item);
        } else {
            used = next;
        }
        return item;
    }

    final int position() {
        return next;
    }

    final List<T> taken() {
        return items.subList(0, next);
    }

    /** Counts the first items as handed out, to a frame that has them from an earlier turn. */
    final void retake(int count) {
        next = count;
        used = Math.max(used, count);
    }

    /** Hands out the same items again, to a frame that never runs at the same time as their other holders. */
    final void rewind() {
        next = 0;
    }

    /** Forgets every item. */
    final void discard() {
        items.clear();
        next = 0;
        used = 0;
    }

    /** Cleans what was handed out, and accounts for it. */
    final void cleanUp(Scratch.Usage usage) {

        for (int i = 0; i < used; i++) {
            clean(items.get(i));
            account(items.get(i), usage);
        }
        next = 0;
        used = 0;
    }
}

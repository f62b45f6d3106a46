package io.tilewright.processor.internal.diagnostics;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of the user's source that can take a caret. Anchors of the same piece are equal. */
public interface Anchor {
    void error(String text);

    /** Whether it comes from a library's jar, where it can take no caret. */
    default boolean isInLibrary() {
        return false;
    }

    /** Does nothing for a piece that the user cannot change. */
    default void warning(String text) {}

    /** Whether a declaration around this piece has {@code @SuppressWarnings} with this tag. */
    default boolean suppresses(String tag) {
        return false;
    }

    /** If this piece calls a method, that method's simple name. */
    default @Nullable String calledName() {
        return null;
    }

    /** If this piece calls a method, the arguments as they were written. */
    default List<String> arguments() {
        return List.of();
    }

    /** The whole text of the file that holds this piece. */
    default @Nullable String fileText() {
        return null;
    }
}

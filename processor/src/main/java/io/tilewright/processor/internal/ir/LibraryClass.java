package io.tilewright.processor.internal.ir;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.element.TypeElement;

/**
 * The class that carries a library's source into other compilations, as string constants. Unlike a resource, a class is
 * found on every kind of path, and build tools take a change of its constants as a reason to compile its users again.
 *
 * @param type the top-level class that is, or holds, the library
 */
public record LibraryClass(TypeElement type, JavaType.Name name, String content) {
    /** A constant holds at most 65,535 bytes, and a code point takes up to six. */
    private static final Pattern PART = Pattern.compile(".{1,10000}", Pattern.DOTALL);

    /** The content, cut into the values of the constants. */
    public List<String> parts() {
        return PART.matcher(content).results().map(MatchResult::group).toList();
    }

    /** The name of a constant. Jars of every release are read by it, so it must never change. */
    public static String partName(int index) {
        return "PART_" + index;
    }
}

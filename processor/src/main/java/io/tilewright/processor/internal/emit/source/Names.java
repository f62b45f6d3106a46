package io.tilewright.processor.internal.emit.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Hands out identifiers that differ from each other, staying close to the suggestions. */
public final class Names {
    /** A variable with one of these names would hide a package where a class is written in full. */
    private static final Set<String> PACKAGES = Set.of("io", "java", "jdk");

    private final Set<String> taken = new HashSet<>(PACKAGES);
    private final Map<String, Integer> repeats = new HashMap<>();

    public Names(String... reserved) {
        taken.addAll(List.of(reserved));
    }

    /** Names for an inner class. They avoid those given so far, which it may use; later ones it never sees. */
    public Names inner() {
        Names inner = new Names();
        inner.taken.addAll(taken);
        return inner;
    }

    /** A name for a variable or method. It starts in lower case, so that it hides no class or constant. */
    public String fresh(String suggestion) {
        return unique(Character.toLowerCase(suggestion.charAt(0)) + suggestion.substring(1));
    }

    public boolean isFree(String name) {
        return !taken.contains(name);
    }

    public String freshClass(String suggestion) {
        return unique(capitalized(suggestion));
    }

    /** Like {@code PARTIAL_SUMS} for {@code partialSums}. */
    public static String constant(String camelCase) {
        return camelCase.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_").toUpperCase(Locale.ROOT);
    }

    public static String capitalized(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    private String unique(String base) {
        String name = base;
        while (SourceVersion.isKeyword(name) || !taken.add(name)) {
            String separator = Character.isDigit(base.charAt(base.length() - 1)) ? "_" : "";
            name = base + separator + (repeats.merge(base, 1, Integer::sum) + 1);
        }
        return name;
    }
}

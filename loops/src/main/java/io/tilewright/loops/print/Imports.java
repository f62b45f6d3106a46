package io.tilewright.loops.print;

import java.util.Set;
import java.util.TreeSet;

/** The names that a file imports. It imports those of java.lang too, which a class of its own package could hide. */
public final class Imports {
    private final Set<String> members = new TreeSet<>();
    private final Set<String> types = new TreeSet<>();

    /** Imports a class, and returns its simple name. */
    public String type(String fullName) {
        types.add(fullName);
        return simple(fullName);
    }

    /** A class of the runtime, named from {@code io.tilewright.internal} on. */
    public String runtime(String name) {
        return type("io.tilewright.internal." + name);
    }

    String lang(String name) {
        return type("java.lang." + name);
    }

    String vector(String name) {
        return type("jdk.incubator.vector." + name);
    }

    /** Imports a static member, and returns its simple name. */
    String member(String fullName) {
        members.add(fullName);
        return simple(fullName);
    }

    void writeTo(Lines lines) {
        members.forEach(member -> lines.statement("import static " + member));
        if (!members.isEmpty()) {
            lines.blank();
        }
        types.forEach(type -> lines.statement("import " + type));
        lines.blank();
    }

    private static String simple(String fullName) {
        return fullName.substring(fullName.lastIndexOf('.') + 1);
    }
}

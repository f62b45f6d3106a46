package io.tilewright.loops.print;

import io.tilewright.loops.ir.Memory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** The names of one method's variables. A name is free again once its block has ended. */
final class Scope {
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();
    private final IdentityHashMap<Memory, String> parameters = new IdentityHashMap<>();
    private final IdentityHashMap<Memory, Object> segments = new IdentityHashMap<>();
    private final Set<String> taken = new HashSet<>(Set.of("pass", "result", "sweep", "narrow"));
    private final Deque<List<String>> blocks = new ArrayDeque<>(List.of(new ArrayList<>()));

    /** Names a variable or a memory. The name starts in lower case, so that it hides no class or constant. */
    String declare(Object owner, String suggestion) {
        String base = Character.toLowerCase(suggestion.charAt(0)) + suggestion.substring(1);
        String separator = Character.isDigit(base.charAt(base.length() - 1)) ? "_" : "";
        String name = base;
        for (int repeat = 2; SourceVersion.isKeyword(name) || !taken.add(name); repeat++) {
            name = base + separator + repeat;
        }
        blocks.getLast().add(name);
        names.put(owner, name);
        return name;
    }

    /** Names the parameter through which a memory comes, which for a tile is its buffer and not yet its array. */
    String declareParameter(Memory memory) {
        String name = declare(memory, memory.name() + (memory.kind().isTile() ? "Tile" : ""));
        parameters.put(memory, name);
        return name;
    }

    /** Names the segment of a tile that may lie in one. */
    String declareSegment(Memory memory) {
        return declare(segments.computeIfAbsent(memory, _ -> new Object()), memory.name() + "Segment");
    }

    /** A segment's own name, or that of the segment in which a tile may lie. */
    String segmentOf(Memory memory) {
        return nameOf(segments.getOrDefault(memory, memory));
    }

    String parameterOf(Memory memory) {
        return Objects.requireNonNull(parameters.get(memory));
    }

    String nameOf(Object owner) {
        return Objects.requireNonNull(names.get(owner));
    }

    void enter() {
        blocks.addLast(new ArrayList<>());
    }

    void leave() {
        blocks.removeLast().forEach(taken::remove);
    }
}

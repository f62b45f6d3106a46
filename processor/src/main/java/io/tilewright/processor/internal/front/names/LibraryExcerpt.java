package io.tilewright.processor.internal.front.names;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Cuts out of a source file what callers of its libraries need, in the form that {@link Libraries} reads. All of it
 * stays on its line, so that messages name the right ones.
 */
public final class LibraryExcerpt {
    private final Program program;
    private final SourceFile file;
    private final Predicate<VariableElement> isConstant;

    /** What may be carried, by the name that code would mention. */
    private final Map<String, List<Element>> candidates = new HashMap<>();

    private final Set<Element> carried = new HashSet<>();
    private final List<String> keys = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int line = 1;

    /** {@code isConstant} says whether a kernel may read a static field. */
    public LibraryExcerpt(Program program, TypeElement topLevel, Predicate<VariableElement> isConstant) {
        this.program = program;
        this.isConstant = isConstant;
        file = Objects.requireNonNull(program.file(topLevel));
        List<Element> offered = new ArrayList<>();
        survey(topLevel, false, offered);
        carry(offered);
        file.unit().getImports().stream().filter(tree -> file.end(tree) >= 0).forEach(tree -> copy(tree, "", ""));
        writeClass(topLevel);
    }

    public String content() {
        return file.name() + "\n" + String.join(" ", keys) + "\n" + text;
    }

    public List<ExecutableElement> methods() {
        return ElementFilter.methodsIn(List.copyOf(carried));
    }

    private void survey(TypeElement type, boolean inLibrary, List<Element> offered) {
        boolean offers = !isPrivate(type) && (inLibrary || Libraries.isAnnotated(type));
        for (Element member : writtenMembers(type)) {
            if (member instanceof TypeElement nested) {
                survey(nested, offers, offered);
            } else if (mayBeCarried(member)) {
                candidates
                        .computeIfAbsent(nameOf(member), _ -> new ArrayList<>())
                        .add(member);
                if (offers && !isPrivate(member)) {
                    offered.add(member);
                }
            }
        }
    }

    private List<? extends Element> writtenMembers(TypeElement type) {
        return type.getEnclosedElements().stream()
                .filter(member -> program.declaration(member) != null && file.end(treeOf(member)) >= 0)
                .sorted(Comparator.comparingLong(member -> file.start(treeOf(member))))
                .toList();
    }

    private boolean mayBeCarried(Element member) {
        return switch (member.getKind()) {
            case METHOD -> member.getModifiers().contains(Modifier.STATIC);
            case FIELD ->
                member.getModifiers().contains(Modifier.STATIC)
                        && ((VariableElement) member).getConstantValue() == null;
            case CONSTRUCTOR -> isOfRecord(member) && Constructors.delegation((MethodTree) treeOf(member)) != null;
            default -> false;
        };
    }

    /** Follows names, and not their meanings, since a method outside the language has no typed body. */
    private void carry(List<Element> offered) {
        Deque<Element> pending = new ArrayDeque<>(offered);
        while (!pending.isEmpty()) {
            Element member = pending.remove();
            if ((!(member instanceof VariableElement field) || isConstant.test(field)) && carried.add(member)) {
                for (String name : namesIn(member)) {
                    pending.addAll(Objects.requireNonNullElse(candidates.remove(name), List.of()));
                }
            }
        }
    }

    private Set<String> namesIn(Element member) {
        Set<String> names = new HashSet<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                switch (tree) {
                    case IdentifierTree simple when simple.getName().contentEquals("this") -> names.add(nameOf(member));
                    case IdentifierTree simple -> names.add(simple.getName().toString());
                    case MemberSelectTree select ->
                        names.add(select.getIdentifier().toString());
                    case MemberReferenceTree reference ->
                        names.add(reference.getName().toString());
                    case null, default -> {}
                }
                return super.scan(tree, null);
            }
        }.scan(treeOf(member), null);
        return names;
    }

    /** Only the names of classes matter, since the rest of their declarations is in their class files. */
    private void writeClass(TypeElement type) {
        keys.add(Libraries.keyOf(type));
        write(file.start(treeOf(type)), "class " + type.getSimpleName() + " {");
        for (Element member : writtenMembers(type)) {
            if (member instanceof TypeElement nested) {
                writeClass(nested);
            } else if (carried.contains(member) || isCodeOfRecord(member)) {
                keys.add(Libraries.keyOf(member));
                writeMember(member);
            }
        }
        write(file.end(treeOf(type)) - 1, "}");
    }

    private void writeMember(Element member) {
        Tree tree = treeOf(member);
        if (!carried.contains(member)) {
            write(file.start(tree), (member.getKind() == ElementKind.METHOD ? "void " : "") + nameOf(member) + "() {}");
        } else if (tree instanceof VariableTree field) {
            // One declaration may hold several fields.
            copy(field.getInitializer(), "static final " + field.getType() + " " + field.getName() + " = ", ";");
        } else {
            copy(tree, "", "");
        }
    }

    /** A caller must know that a constructor or an accessor is not the implicit one, though not what it does. */
    private static boolean isCodeOfRecord(Element member) {
        return isOfRecord(member)
                && (member.getKind() == ElementKind.CONSTRUCTOR
                        || ClassNames.owner(member).getRecordComponents().stream()
                                .anyMatch(component -> member.equals(component.getAccessor())));
    }

    private void copy(Tree tree, String before, String after) {
        write(file.start(tree), before + file.textOf(tree) + after);
        line = Math.max(line, file.lineOf(file.end(tree) - 1));
    }

    private void write(long position, String piece) {
        for (; line < file.lineOf(position); line++) {
            text.append('\n');
        }
        text.append(piece);
    }

    private Tree treeOf(Element element) {
        return Objects.requireNonNull(program.declaration(element));
    }

    private static String nameOf(Element member) {
        return (member.getKind() == ElementKind.CONSTRUCTOR ? ClassNames.owner(member) : member)
                .getSimpleName()
                .toString();
    }

    private static boolean isOfRecord(Element member) {
        return ClassNames.owner(member).getKind() == ElementKind.RECORD;
    }

    private static boolean isPrivate(Element element) {
        return element.getModifiers().contains(Modifier.PRIVATE);
    }
}

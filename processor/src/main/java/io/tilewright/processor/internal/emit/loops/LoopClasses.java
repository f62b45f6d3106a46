package io.tilewright.processor.internal.emit.loops;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.tilewright.loops.ir.Dump;
import io.tilewright.loops.ir.Procedure;
import io.tilewright.loops.ir.Weights;
import io.tilewright.loops.passes.Forms;
import io.tilewright.loops.print.LoopClass;
import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.emit.source.Names;
import io.tilewright.processor.internal.ir.KernelClass;
import io.tilewright.processor.internal.ir.Op;
import io.tilewright.processor.internal.ir.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** The fused loops of one generated class, which lie in a file of their own, or in several if there are very many. */
public final class LoopClasses {
    /** Keeps each class well within the JVM's limits on constants and on a method's size. */
    private static final int LOOPS_PER_FILE = 160;

    /** Up to here, each line has loops of its own, which quote it. Later lines share, to spare javac and the JIT. */
    private static final int LOOPS_BEFORE_SHARING = 64;

    /** In a kernel that is heavier still, further loops get no variants, so that javac's heap suffices. */
    private static final int WEIGHT_WITH_VARIANTS = 2000;
    /** The statements around a loop's body. */
    private static final int FRAME_WEIGHT = 8;

    private static final int STEPS_IN_NAME = 3;

    private record Method(
            int number, RowLoop loop, Whereabouts whereabouts, Procedure procedure, Map<Variant, Procedure> variants) {}

    /** One method of a loop: where its operations were written, and its loop IR after each pass, by the pass's name. */
    public record History(String name, List<Location> locations, Map<String, String> passes) {}

    private final ClassName firstClass;
    private final KernelClass source;
    private final List<Method> methods = new ArrayList<>();
    private final Map<Object, Method> byOperations = new HashMap<>();
    private final Map<Object, Method> byLines = new HashMap<>();
    private final Names names = new Names(
            "toString",
            "hashCode",
            "equals",
            "getClass",
            "clone",
            "finalize",
            "wait",
            "notify",
            "notifyAll",
            "fma",
            "rehearse");
    private String kernelName = "";
    private int kernelStart;
    private int kernelWeight;

    public LoopClasses(KernelClass source, Elements elements) {
        this.source = source;
        String generated = source.generatedName().simpleNames().getLast();
        ClassName name = ClassName.get(
                source.generatedName().packageName(), "LoopsOf" + generated.substring("Compiled".length()));
        ModuleElement module = elements.getModuleOf(source.type());
        while (isUsers(
                module == null
                        ? elements.getTypeElement(name.canonicalName())
                        : elements.getTypeElement(module, name.canonicalName()))) {
            name = name.peerClass(name.simpleName() + "_");
        }
        firstClass = name;
    }

    /** A class of loops from an earlier build is not the user's. */
    private static boolean isUsers(@Nullable TypeElement type) {
        return type != null && !type.getSuperclass().toString().equals(LoopClass.SUPERCLASS);
    }

    public void startKernel(String name) {
        kernelName = name;
        kernelStart = methods.size();
        kernelWeight = 0;
    }

    /** Roughly how many statements each form of the loops takes that this kernel has added. */
    public int kernelWeight() {
        return kernelWeight;
    }

    /** Drops the loops that this kernel has added. */
    public void abandonKernel() {
        methods.subList(kernelStart, methods.size()).clear();
        byOperations.values().removeIf(method -> method.number >= kernelStart);
        byLines.values().removeIf(method -> method.number >= kernelStart);
    }

    /** How to call the method for this loop, like {@code LoopsOfDense.activate}. */
    public CodeBlock methodFor(RowLoop loop, Whereabouts whereabouts) {
        // Only a loop over one run has a variant that depends on the details.
        Object operations = List.of(loop.key(), loop.hasRows() ? whereabouts.meetsTensors() : whereabouts);
        Object lines = List.of(operations, loop.places());
        Method method = byLines.get(lines);
        if (method == null && methods.size() >= LOOPS_BEFORE_SHARING) {
            method = byOperations.get(operations);
        }
        if (method == null) {
            method = build(loop, whereabouts);
            methods.add(method);
            byLines.put(lines, method);
            byOperations.putIfAbsent(operations, method);
            kernelWeight += FRAME_WEIGHT + Weights.of(method.procedure.body());
        }
        return CodeBlock.of("$T.$L", classOf(method.number), method.procedure.name());
    }

    private Method build(RowLoop loop, Whereabouts whereabouts) {
        Procedure usual = LoopBuilder.build(freshName(loop), loop, whereabouts, Variant.USUAL);
        int weight = Weights.of(usual.body());
        Map<Variant, Procedure> variants = new EnumMap<>(Variant.class);
        for (Variant variant : Variant.values()) {
            boolean wanted = variant == Variant.NARROW || (variant != Variant.USUAL && whereabouts.meetsTensors());
            if (wanted && kernelWeight <= WEIGHT_WITH_VARIANTS && variant.serves(loop, weight)) {
                variants.put(
                        variant,
                        LoopBuilder.build(names.fresh(usual.name() + variant.suffix), loop, whereabouts, variant));
            }
        }
        return new Method(methods.size(), loop, whereabouts, usual, variants);
    }

    /** The source of each file, by its class's simple name. Each is marked as the generator's, if one is given. */
    public Map<String, String> texts(@Nullable String generator) {
        String owner = source.type().getQualifiedName().toString();
        String header = "Generated by Tilewright from " + owner + ". Do not edit.";
        Map<String, String> texts = new LinkedHashMap<>();
        for (int first = 0; first < methods.size(); first += LOOPS_PER_FILE) {
            String simpleName = classOf(first).simpleName();
            LoopClass type = new LoopClass(firstClass.packageName(), simpleName, source.vectorModule());
            if (generator != null) {
                type.markGenerated(generator);
            }
            for (Method method : methods.subList(first, Math.min(first + LOOPS_PER_FILE, methods.size()))) {
                type.add(
                        Forms.of(method.procedure),
                        new Entrance(method.loop, method.whereabouts, method.procedure, method.variants));
                method.variants.forEach((variant, procedure) -> type.add(
                        Forms.of(procedure), LoopClass.Prologue.saying(method.procedure.name() + variant.purpose)));
            }
            texts.put(simpleName, type.text(header, "The fused loops of {@code " + owner + "}."));
        }
        return texts;
    }

    public List<History> histories() {
        List<History> histories = new ArrayList<>();
        for (Method method : methods) {
            histories.add(history(method.loop, method.procedure));
            method.variants.values().forEach(variant -> histories.add(history(method.loop, variant)));
        }
        return histories;
    }

    private static History history(RowLoop loop, Procedure procedure) {
        Map<String, String> passes = new LinkedHashMap<>();
        Forms.of(procedure, (pass, result) -> passes.put(pass, Dump.of(result)));
        return new History(
                procedure.name(), loop.body().ops().stream().map(Op::location).toList(), passes);
    }

    private ClassName classOf(int number) {
        int file = number / LOOPS_PER_FILE;
        return file == 0 ? firstClass : firstClass.peerClass(firstClass.simpleName() + "_Part" + (file + 1));
    }

    /** Where two loops would have one name, the kernel tells them apart better than a number. */
    private String freshName(RowLoop loop) {
        String name = nameFor(loop);
        return names.fresh(
                names.isFree(name) || name.equals(kernelName) ? name : name + "In" + Names.capitalized(kernelName));
    }

    /** The user's name for its result; or else that of the method which holds its work, or of its first steps. */
    private static String nameFor(RowLoop loop) {
        for (Value result : loop.body().yields()) {
            if (result.name() != null) {
                return result.name();
            }
        }
        for (Op op : loop.body().ops().reversed()) {
            String helper = op.location().caller() == null
                    ? null
                    : op.location().caller().anchor().calledName();
            if (helper != null) {
                return helper;
            }
        }
        return loop.steps().stream()
                .limit(STEPS_IN_NAME)
                .map(Names::capitalized)
                .collect(Collectors.joining());
    }
}

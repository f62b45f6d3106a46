package io.tilewright.processor.fuzz;

import io.tilewright.processor.fuzz.Variable.Access;
import io.tilewright.processor.fuzz.Variable.Axis;
import io.tilewright.processor.fuzz.Variable.Contents;
import io.tilewright.processor.fuzz.Variable.Elements;
import io.tilewright.processor.fuzz.Variable.Fit;
import io.tilewright.processor.fuzz.Variable.Scalar;
import io.tilewright.processor.fuzz.Variable.Shape;
import io.tilewright.processor.fuzz.Variable.TensorVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The parameters of a program's entry kernel: first those of its record, then the rest. The generator and each run
 * derive it from the seed.
 *
 * @param sums whether the program has sums, products and matmul; without them even the sign of a zero is defined
 */
record Signature(boolean sums, List<Variable> inRecord, List<Variable> direct) {
    /** Every range but a long one lies inside this one, which has from LEAST_EXTENT to MOST_EXTENT indices. */
    static final Axis ALL = new Axis("all", "all", null);

    /** A range of LEAST_LENGTH to MOST_LENGTH indices, which only some programs have. */
    static final Axis LONG = new Axis("lengthy", "lengthy", null);

    static final int LEAST_EXTENT = 4;
    static final int MOST_EXTENT = 70;
    static final int LEAST_LENGTH = 1000;
    static final int MOST_LENGTH = 4300;
    static final int SLACK = 2;

    /** An int parameter that is 0 in most runs. When it is 1, the program's one risky statement fails. */
    static final String TROUBLE = "trouble";

    static final String RECORD = "args";

    private static final List<Axis> DIMENSIONS =
            List.of(new Axis("m", "m", ALL), new Axis("n", "n", ALL), new Axis("k", "k", ALL));

    static Signature of(long seed) {
        Dice dice = new Dice(~seed);
        Signature signature = new Signature(dice.percent(75), new ArrayList<>(), new ArrayList<>());
        signature.direct.add(ALL);
        signature.direct.addAll(DIMENSIONS);
        signature.direct.add(new Variable.Opaque(TROUBLE, "int", TROUBLE));
        for (String type : List.of("int", "long", "float", "double", "boolean")) {
            signature.add(dice, new Scalar(type.charAt(0) + "Arg", type, false));
        }
        signature.addTensors(dice);
        return signature;
    }

    boolean hasLongRange() {
        return direct.contains(LONG);
    }

    List<Variable> parameters() {
        List<Variable> all = new ArrayList<>(inRecord);
        all.addAll(direct);
        return all;
    }

    private void addTensors(Dice dice) {
        Shape square = new Shape(ALL, ALL);
        List<Contents> memories = new ArrayList<>();
        for (int i = 0, count = dice.between(5, 8); i < count; i++) {
            Contents contents = i > 2 && dice.percent(35)
                    ? dice.pick(memories)
                    : new Contents(Elements.FLOATS, bound(dice, i), Set.of("x" + i));
            memories.add(contents);
            Shape shape = i < 2 || dice.percent(15)
                    ? square
                    : new Shape(dice.pick(DIMENSIONS), dice.percent(20) ? Axis.UNIT : dice.pick(DIMENSIONS));
            boolean packed = i > 2 && !shape.cols().unit() && dice.percent(15);
            addTensor(dice, "x" + i, shape, contents, packed ? Access.PACKED : Access.WRITABLE);
        }
        if (dice.percent(25)) {
            addOwn(dice, "weights", square, Elements.FLOATS, bound(dice, dice.below(2)), Access.PACKED);
        }
        addOwn(dice, "doubles", square, Elements.DOUBLES, Value.ANY, Access.WRITABLE);
        if (dice.percent(50)) {
            addOwn(dice, "totals", square, Elements.DOUBLES, bound(dice, 2), Access.WRITABLE);
        }
        for (Elements elements : List.of(Elements.INTS, Elements.LONGS)) {
            if (elements == Elements.INTS || dice.percent(40)) {
                Shape shape = dice.percent(30) ? new Shape(ALL, Axis.UNIT) : square;
                addOwn(dice, elements.name().toLowerCase(Locale.ROOT), shape, elements, Value.ANY, Access.WRITABLE);
            }
        }
        addOwn(dice, "counts", new Shape(ALL, Axis.UNIT), Elements.COUNTS, Value.ANY, Access.WRITABLE);
        if (dice.percent(15)) {
            addLongTensors(dice);
        }
    }

    private void addLongTensors(Dice dice) {
        direct.add(LONG);
        List<Elements> kinds =
                List.of(Elements.INTS, Elements.DOUBLES, Elements.FLOATS, Elements.FLOATS, Elements.FLOATS);
        for (int i = 0; i < kinds.size(); i++) {
            Shape shape = dice.percent(50) ? new Shape(ALL, LONG) : new Shape(LONG, ALL);
            addOwn(dice, "wide" + i, shape, kinds.get(i), bound(dice, Math.max(0, i - 2)), Access.WRITABLE);
        }
    }

    private void addOwn(Dice dice, String name, Shape shape, Elements elements, double bound, Access access) {
        addTensor(dice, name, shape, new Contents(elements, bound, Set.of(name)), access);
    }

    private double bound(Dice dice, int position) {
        if (!sums || position == 0) {
            return Value.ANY;
        }
        return position == 1 ? Value.SMALL : dice.pick(List.of(Value.SMALL, Value.SMALL, Value.WIDE, Value.ANY));
    }

    private void addTensor(Dice dice, String name, Shape shape, Contents contents, Access access) {
        Fit fit = shape.rows().parent() == null ? Fit.SLACK : Fit.EXACT;
        add(dice, new TensorVariable(name, shape, contents, access, fit, false));
    }

    private void add(Dice dice, Variable parameter) {
        (dice.percent(15) ? inRecord : direct).add(parameter);
    }
}

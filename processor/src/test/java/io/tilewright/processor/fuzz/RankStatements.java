package io.tilewright.processor.fuzz;

import static io.tilewright.processor.fuzz.Dice.option;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Writes statements that all members of one communicator reach together. Every tensor variable has the arguments' shape,
 * and {@code n} is the same on all ranks.
 */
final class RankStatements {
    private static final int DEEPEST = 3;

    private final Dice dice;

    /** The tensors that may be written. */
    private List<String> tensors = List.of("a", "b", "c");

    private String comm = "comm";
    private int depth;
    private int names;

    RankStatements(Dice dice) {
        this.dice = dice;
    }

    String next() {
        return dice.choose(
                option(3, this::local),
                option(3, this::inPlace),
                option(3, this::betweenShards),
                option(2, this::pairs),
                option(4, this::reshard),
                option(4, () -> nested(this::stream)),
                option(3, () -> nested(this::window)),
                option(2, () -> nested(this::temporary)),
                option(2, () -> nested(this::controlFlow)),
                option(2, () -> nested(this::subgroup)));
    }

    /** Makes the ranks' tensors differ again, too. */
    private String local() {
        String to = tensor();
        String call = "mix(%s, %s, %%s, %s.rank())".formatted(tensor(), to, comm);
        String work = dice.percent(50) ? call.formatted(to + ".rows()") + ";\n" : onGrid(call);
        return dice.percent(30) ? braced("if (%s.rank() %% 2 == 0)".formatted(comm), work) : work;
    }

    private String inPlace() {
        String operand = tensor()
                + dice.pick(List.of("", "", ".transpose()", ".select(1, 0)", ".slice(1, a.cols().part(1, 2))"));
        return switch (dice.below(4)) {
            case 0 -> call("broadcast", operand, root());
            case 1 -> call("reduce", operand, op(), root());
            case 2 -> call("allReduce", operand);
            default -> call("allReduce", operand, op());
        };
    }

    private String betweenShards() {
        String shard = share(comm, "0");
        String evenRows = ".slice(0, range(a.size(0) / %1$s.size() * %1$s.size()))".formatted(comm);
        return switch (dice.below(5)) {
            case 0 -> call("allGather", shard, tensor());
            case 1 -> call("gather", shard, tensor(), root());
            case 2 -> call("scatter", tensor(), shard, root());
            case 3 -> call("reduceScatter", tensor(), shard, op());
            default -> call("allToAll", tensor() + evenRows, tensor() + evenRows);
        };
    }

    private String pairs() {
        if (dice.percent(40)) {
            // A chain, in which each rank passes on what it has just received.
            String passed = tensor();
            return call("recv", passed, comm + ".rank() - 1")
                    + call(
                            "send",
                            dice.percent(70) ? passed : tensor(),
                            "%1$s.rank() + 1 < %1$s.size() ? %1$s.rank() + 1 : Communicator.NONE".formatted(comm));
        }
        String previous = "(%1$s.rank() + %1$s.size() - 1) %% %1$s.size()".formatted(comm);
        return """
                Tensor here$ = %s.to(a.dtype());
                Tensor there$ = %s;
                for (int i$ = 0; i$ < n; i$++) {
                  %s.permute(here$, %s, there$, %s);
                  Tensor spare$ = here$;
                  here$ = there$;
                  there$ = spare$;
                }
                %s.copyFrom(here$);
                """.formatted(tensor(), tensor(), comm, nextRank(), previous, tensor())
                .replace("$", fresh(""));
    }

    /** Teams and axes are constants, or known only to the run, so that the compiler makes each kind of choice. */
    private String reshard() {
        String from = fresh("team");
        String to = dice.percent(30) ? from : fresh("team");
        String fromAxis = axis();
        String toAxis = axis();
        int fromKind = dice.below(4);
        boolean toShards = dice.percent(60);
        String source = fromKind < 2 ? share(from, fromAxis) : tensor();
        String placement =
                fromKind < 2 ? "sharded(" + fromAxis + ")" : fromKind == 2 ? "replicated()" : "partial(" + op() + ")";
        String body = declareTeam(from)
                + (to.equals(from) ? "" : declareTeam(to))
                + call(
                        "reshard",
                        source,
                        from + "." + placement,
                        toShards ? share(to, toAxis) : tensor(),
                        to + (toShards ? ".sharded(" + toAxis + ")" : ".replicated()"));
        return braced("if (%s.size() >= 2)".formatted(comm), body);
    }

    /** The loop uses its shard early, late, on some steps or never, which is what moves its wait. */
    private String stream() {
        String streamed = tensor();
        String mine = fresh("mine");
        boolean copied = tensors.size() == 1 || dice.percent(50);
        if (!copied) {
            tensors = tensors.stream().filter(name -> !name.equals(streamed)).toList();
        }
        String shard = fresh("shard");
        String place = tensor() + ".slice(0, " + shard + ".rows())";
        String use = dice.pick(List.of(
                "%s.copyFrom(%s.tensor());\n".formatted(place, shard),
                "mix(%2$s.tensor(), %1$s, range(%2$s.rows().size()), %2$s.owner());\n".formatted(place, shard),
                "count = 3 * count + %s.owner();\n".formatted(shard)));
        String guarded = dice.percent(40) ? braced("if ((%s.owner() + n) %% 2 == 0)".formatted(shard), use) : use;
        String transfer = dice.pick(
                List.of("Transfer.BROADCAST", "Transfer.PERMUTE", "n == 1 ? Transfer.BROADCAST : Transfer.PERMUTE"));
        return "Tensor %s = share(%s, %s, 0)%s;\n".formatted(mine, comm, streamed, copied ? ".to(a.dtype())" : "")
                + braced(
                        "for (Shard %s : %s.stream(%s, a.rows(), %s))".formatted(shard, comm, mine, transfer),
                        block(0, 1) + guarded + block(0, 1));
    }

    /** A barrier follows each step, so that no two steps race. */
    private String window() {
        String window = fresh("window");
        String signal = fresh("signal");
        StringBuilder text = new StringBuilder("""
                Window %1$s = %3$s.window(a.dtype(), a.size(0), a.size(1));
                Signal %2$s = %3$s.signal(%3$s.size());
                %1$s.local().copyFrom(%4$s);
                """.formatted(window, signal, comm, tensor()));
        for (int left = dice.between(1, 3); left > 0; left--) {
            text.append(call("barrier")).append(windowStep(window, signal));
        }
        return text + call("barrier") + "mix(%s.local(), %s, a.rows(), 0);\n".formatted(window, tensor());
    }

    private String windowStep(String window, String signal) {
        return switch (dice.below(6)) {
            case 0 ->
                """
                    Signal %2$s = %3$s.signal(2);
                    %1$s.put(%4$s, a.rows(), %5$s);
                    %2$s.post(%4$s, 1, 2);
                    %2$s.%6$s(1, 2);
                    %7$s.copyFrom(%1$s.local());
                    """.formatted(window, fresh("full"), comm, nextRank(), tensor(), dice.word("await take"), tensor());
            case 1 -> "%s.get(%s, a.rows(), %s);\n".formatted(window, root(), tensor());
            case 2 -> onGrid("pull(%s, %s, %s, %%s)".formatted(window, root().replace("%", "%%"), tensor()));
            case 3 ->
                onGrid("push(%s, %s, %s, %%s)".formatted(window, nextRank().replace("%", "%%"), tensor()));
            case 4 -> "%s.allReduce(%s, %s);\n".formatted(window, signal, op());
            default -> "change(%s, %s, %s, %s);\n".formatted(window, signal, op(), tensor());
        };
    }

    private String temporary() {
        String name = fresh("temporary");
        String made = dice.pick(List.of(
                tensor() + ".to(a.dtype())",
                "Tensor.zeros(a.dtype(), a.size(1), a.size(0)).transpose()",
                "reduced(%s, %s, %s)".formatted(comm, tensor(), op())));
        String kept = "mix(%s, %s, a.rows(), 1);\n".formatted(name, tensor());
        tensors = new ArrayList<>(tensors);
        tensors.addAll(List.of(name, name));
        return "Tensor %s = %s;\n".formatted(name, made) + block(1, 2) + kept;
    }

    private String controlFlow() {
        if (dice.percent(40)) {
            return braced("if (n > 1)", block(1, 2)) + braced("else", block(0, 1));
        }
        String index = fresh("i");
        String jump = dice.percent(40) ? "if (%s == 1) %s;\n".formatted(index, dice.word("break continue")) : "";
        return braced("for (int %1$s = 0; %1$s < n; %1$s++)".formatted(index), block(0, 1) + jump + block(1, 1));
    }

    private String subgroup() {
        String outer = comm;
        String group = fresh("group");
        if (dice.percent(50)) {
            comm = group;
            return "Communicator %1$s = %2$s.split(%2$s.rank() %% 2, -%2$s.rank());\n".formatted(group, outer)
                    + block(1, 2);
        }
        String declaration = declareTeam(group);
        comm = group;
        return braced(
                "if (%s.size() >= 2)".formatted(outer),
                declaration + braced("if (%s.isMember())".formatted(group), block(1, 2)));
    }

    /** Writes a statement that holds others, and then forgets the variables that it brought into scope. */
    private String nested(Supplier<String> statement) {
        if (depth == DEEPEST) {
            return null;
        }
        List<String> outerTensors = tensors;
        String outerComm = comm;
        depth++;
        String text = statement.get();
        depth--;
        tensors = outerTensors;
        comm = outerComm;
        return text;
    }

    private String block(int fewest, int most) {
        StringBuilder text = new StringBuilder();
        for (int left = dice.between(fewest, most); left > 0; left--) {
            text.append(next());
        }
        return text.toString();
    }

    /** Needs two ranks or more. */
    private String declareTeam(String name) {
        String team = dice.pick(List.of(
                "$",
                "$",
                "$.team(0, 1)",
                "$.team(0, 1)",
                "$.team(1, 0)",
                "$.team(1)",
                "$.team($.size() - 1, 0)",
                "$.split(0, n * -$.rank())"));
        return "Communicator %s = %s;\n".formatted(name, team.replace("$", comm));
    }

    /** {@code call} has a {@code %s} for its rows. */
    private String onGrid(String call) {
        String rows = fresh("rows");
        return "grid(a.rows().split(%d), %s -> %s);\n".formatted(dice.between(1, 5), rows, call.formatted(rows));
    }

    private String call(String method, String... arguments) {
        return "%s.%s(%s);\n".formatted(comm, method, String.join(", ", arguments));
    }

    private static String braced(String head, String body) {
        return head + " {\n" + body.indent(2) + "}\n";
    }

    private String share(String team, String axis) {
        return "share(%s, %s, %s)".formatted(team, tensor(), axis);
    }

    private String tensor() {
        return dice.pick(tensors);
    }

    private String axis() {
        return dice.pick(List.of("0", "1", "n % 2"));
    }

    private String op() {
        return dice.percent(15)
                ? "n == 2 ? ReduceOp.MIN : ReduceOp.SUM"
                : "ReduceOp." + dice.word("SUM SUM PROD MIN MAX AVG");
    }

    private String root() {
        return dice.pick(List.of("0", comm + ".size() - 1", "n % " + comm + ".size()"));
    }

    private String nextRank() {
        return "(%1$s.rank() + 1) %% %1$s.size()".formatted(comm);
    }

    private String fresh(String prefix) {
        return prefix + names++;
    }
}

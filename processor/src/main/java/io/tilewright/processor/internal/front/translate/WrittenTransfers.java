package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Expr;
import io.tilewright.processor.internal.front.tree.Local;
import io.tilewright.processor.internal.front.tree.RecordType;
import io.tilewright.processor.internal.front.tree.Routine;
import io.tilewright.processor.internal.front.tree.Stmt;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables whose FIFOs a body pushes to or pops from as it is written, also in code that constants rule out. */
final class WrittenTransfers {
    record Transfer(Local fifo, boolean pushes) {}

    private final Map<Routine, Set<Transfer>> ofCallees;
    private final Set<Transfer> found = new HashSet<>();

    /** The variables that each variable may have taken its FIFO from. */
    private final Map<Local, Set<Local>> origins = new HashMap<>();

    private WrittenTransfers(Map<Routine, Set<Transfer>> ofCallees) {
        this.ofCallees = ofCallees;
    }

    /** {@code ofCallees} keeps what is found in each routine for later calls. */
    static Set<Transfer> in(Stmt body, Map<Routine, Set<Transfer>> ofCallees) {
        WrittenTransfers search = new WrittenTransfers(ofCallees);
        search.visit(body);
        return search.found;
    }

    private void visit(Stmt statement) {
        switch (statement) {
            case Stmt.Block block -> block.statements().forEach(this::visit);
            case Stmt.Evaluate evaluate -> holders(evaluate.expression());
            case Stmt.If branch -> {
                holders(branch.condition());
                visit(branch.yes());
                visit(branch.no());
            }
            case Stmt.Labeled labeled -> visit(labeled.body());
            case Stmt.Jump _, Stmt.Yield _ -> {}
            case Stmt.While loop -> {
                holders(loop.condition());
                visit(loop.repeat().body());
                visit(loop.update());
            }
            case Stmt.Count loop -> {
                holders(List.of(loop.start(), loop.end()));
                visit(loop.repeat().body());
            }
            case Stmt.ForEach loop -> {
                holders(loop.source());
                visit(loop.repeat().body());
            }
        }
    }

    /** Notes an expression's transfers, and returns the variables that a FIFO in its value may come from. */
    private Set<Local> holders(Expr expression) {
        Set<Local> holders = switch (expression) {
            case Expr.Read read -> origins(read.local());
            case Expr.Assign assign -> {
                origins(assign.local()).addAll(holders(assign.value()));
                yield origins(assign.local());
            }
            case Expr.Arithmetic arithmetic -> holders(arithmetic.operands());
            case Expr.Conditional choice -> holders(List.of(choice.condition(), choice.yes(), choice.no()));
            case Expr.Switch choice -> {
                visit(choice.body());
                yield holders(choice.results());
            }
            case Expr.ApiCall call -> apiCall(call);
            case Expr.Invoke call -> invoke(call);
            case Expr.InvokeLibrary call -> holders(call.arguments());
            case Expr.NewRecord made -> holders(made.components());
            case Expr.Select select -> holders(select.record());
            case Expr.Constant _, Expr.Lambda _, Expr.Invalid _ -> Set.of();
        };
        return expression.type() == ApiType.FIFO || expression.type() instanceof RecordType ? holders : Set.of();
    }

    private Set<Local> holders(List<Expr> expressions) {
        Set<Local> all = new HashSet<>();
        expressions.forEach(expression -> all.addAll(holders(expression)));
        return all;
    }

    private Set<Local> origins(Local local) {
        return origins.computeIfAbsent(local, _ -> new HashSet<>(Set.of(local)));
    }

    private Set<Local> apiCall(Expr.ApiCall call) {
        Set<Local> holders = holders(call.arguments());
        if (call.owner() == ApiType.FIFO && call.type() != ApiType.FIFO) {
            note(holders, call.name().equals("push"));
        }
        return holders;
    }

    private Set<Local> invoke(Expr.Invoke call) {
        Set<Local> all = new HashSet<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Set<Local> holders = holders(call.arguments().get(i));
            all.addAll(holders);
            Local parameter = call.callee().body().parameters().get(i);
            for (boolean pushes : List.of(true, false)) {
                if (!holders.isEmpty() && of(call.callee()).contains(new Transfer(parameter, pushes))) {
                    note(holders, pushes);
                }
            }
        }
        return all;
    }

    private Set<Transfer> of(Routine callee) {
        Set<Transfer> transfers = ofCallees.get(callee);
        if (transfers == null) {
            transfers = in(callee.body().statement(), ofCallees);
            ofCallees.put(callee, transfers);
        }
        return transfers;
    }

    private void note(Set<Local> holders, boolean pushes) {
        holders.forEach(holder -> found.add(new Transfer(holder, pushes)));
    }
}

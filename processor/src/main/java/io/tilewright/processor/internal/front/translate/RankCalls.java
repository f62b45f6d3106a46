package io.tilewright.processor.internal.front.translate;

import io.tilewright.processor.internal.diagnostics.LanguageMessage;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.ir.Handle;
import io.tilewright.processor.internal.ir.TileType;
import io.tilewright.processor.internal.ir.Value;
import io.tilewright.processor.internal.ir.ranks.Collective;
import io.tilewright.processor.internal.ir.ranks.CommunicatorQuery;
import io.tilewright.processor.internal.ir.ranks.Reshard;
import io.tilewright.processor.internal.ir.ranks.SignalOp;
import io.tilewright.processor.internal.ir.ranks.WindowAllReduce;
import io.tilewright.processor.internal.ir.ranks.WindowOp;
import io.tilewright.processor.internal.ir.tile.Extent;
import java.util.List;
import java.util.stream.Stream;

/** Communicators, placements, streams, windows and signals. */
final class RankCalls {
    private static final Value SUM = Value.constant(Handle.REDUCE_OP, "SUM");

    /** A placement's first leaf is an index in these. */
    private static final List<Reshard.Placement> KINDS = List.of(Reshard.Placement.values());

    private RankCalls() {}

    static List<Value> ofCommunicator(EvaluatedCall call) {
        return switch (call.name()) {
            case "rank" -> List.of(call.query(CommunicatorQuery.RANK, "Rank"));
            case "size" -> List.of(call.query(CommunicatorQuery.SIZE, "Size"));
            case "isMember" -> call.emit(CommunicatorQuery.IS_MEMBER);
            case "replicated" -> placement(Reshard.Placement.REPLICATED, call.value(0), Value.ZERO, SUM);
            case "sharded" -> placement(Reshard.Placement.SHARDED, call.value(0), call.value(1), SUM);
            case "partial" -> placement(Reshard.Placement.PARTIAL, call.value(0), Value.ZERO, call.value(1));
            case "reshard" -> reshard(call);
            case "stream" -> call.flat();
            case "window" -> call.emit(WindowOp.CREATE);
            case "signal" -> call.emit(SignalOp.CREATE);
            case "allReduce" -> call.emit(Collective.ALL_REDUCE, withOperator(call));
            default ->
                call.emit(Stream.of(Collective.values())
                        .filter(collective -> collective.methodName().equals(call.name()))
                        .findFirst()
                        .orElseThrow(call::unsupported));
        };
    }

    private static List<Value> withOperator(EvaluatedCall call) {
        return call.arguments().size() == 2 ? EvaluatedCall.join(call.flat(), List.of(SUM)) : call.flat();
    }

    private static List<Value> placement(Reshard.Placement kind, Value team, Value axis, Value operator) {
        return List.of(Value.of(KINDS.indexOf(kind)), team, axis, operator);
    }

    private static List<Value> reshard(EvaluatedCall call) {
        if (!(call.value(2).constant() instanceof Integer fromKind
                && call.value(4).constant() instanceof Integer toKind)) {
            call.translation().diagnostics.error(call.at(), LanguageMessage.PLACEMENT_KIND);
            return List.of();
        }
        Reshard reshard = new Reshard(KINDS.get(fromKind), KINDS.get(toKind));
        return call.emit(
                reshard,
                EvaluatedCall.join(
                        List.of(call.value(0), call.value(1)),
                        operands(reshard.from(), call.arguments().get(2)),
                        List.of(call.value(3)),
                        operands(reshard.to(), call.arguments().get(4))));
    }

    private static List<Value> operands(Reshard.Placement kind, List<Value> placement) {
        return switch (kind) {
            case REPLICATED -> List.of(placement.get(1));
            case SHARDED -> List.of(placement.get(1), placement.get(2));
            case PARTIAL -> List.of(placement.get(1), placement.get(3));
        };
    }

    static List<Value> ofShard(EvaluatedCall call) {
        return switch (call.name()) {
            case "tensor" -> call.flat().subList(0, 1);
            case "rows" -> call.flat().subList(1, 3);
            case "owner" -> call.flat().subList(3, 4);
            default -> throw call.unsupported();
        };
    }

    static List<Value> ofWindow(EvaluatedCall call) {
        return switch (call.name()) {
            case "rank" -> List.of(call.query(WindowOp.RANK, "Rank"));
            case "size" -> List.of(call.query(WindowOp.SIZE, "Size"));
            case "local" -> call.emit(WindowOp.LOCAL);
            case "put" -> call.emit(WindowOp.PUT);
            case "get" -> call.emit(WindowOp.GET);
            case "load" -> call.emitTile(WindowOp.LOAD, TileType.Axis.RANGE, TileType.Axis.RANGE, call.flat());
            case "store" -> store(call);
            case "allReduce" -> {
                boolean inHost = call.translation().inliner.inHost();
                yield call.emit(inHost ? WindowAllReduce.IN_HOST : WindowAllReduce.IN_TILE_KERNEL, withOperator(call));
            }
            default -> throw call.unsupported();
        };
    }

    private static List<Value> store(EvaluatedCall call) {
        Value tile = call.value(4);
        RangeCalls.requireSame(call, call.size(2), call.integer(Extent.ROWS, tile), "the row counts of store");
        RangeCalls.requireSame(call, call.size(3), call.integer(Extent.COLS, tile), "the column counts of store");
        return call.emit(
                call.typeOf(4) == ApiType.INT_TILE ? WindowOp.STORE_INTS : WindowOp.STORE,
                List.of(call.value(0), call.value(1), call.value(2), call.value(3), tile));
    }

    static List<Value> ofSignal(EvaluatedCall call) {
        return switch (call.name()) {
            case "rank" -> List.of(call.query(SignalOp.RANK, "Rank"));
            case "size" -> List.of(call.query(SignalOp.SIZE, "Size"));
            case "post" -> call.emit(SignalOp.POST);
            case "await" -> call.emit(SignalOp.AWAIT);
            case "take" -> call.emit(SignalOp.TAKE);
            default -> throw call.unsupported();
        };
    }
}

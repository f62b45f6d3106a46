package io.tilewright.processor.internal.ir.ranks;

import static io.tilewright.processor.internal.ir.Handle.COMMUNICATOR;

import io.tilewright.processor.internal.ir.Builtin;
import io.tilewright.processor.internal.ir.RuntimeCall;

/** Questions to a communicator, which wait for no other rank. The operand is the communicator. */
public enum CommunicatorQuery implements Builtin {
    RANK(RuntimeCall.of("ranks.builtins.Collectives", "rank", COMMUNICATOR)),
    SIZE(RuntimeCall.of("ranks.builtins.Collectives", "size", COMMUNICATOR)),
    IS_MEMBER(RuntimeCall.of("ranks.builtins.Collectives", "isMember", COMMUNICATOR)),
    /** Whether two communicators have the same ranks in the same order; made by lowering. */
    SAME_TEAM(RuntimeCall.of("ranks.builtins.Reshards", "sameTeam", COMMUNICATOR, COMMUNICATOR));

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a RuntimeCall.
    private final RuntimeCall call;

    CommunicatorQuery(RuntimeCall call) {
        this.call = call.failing();
    }

    @Override
    public RuntimeCall call() {
        return call;
    }

    @Override
    public String mnemonic() {
        return "comm." + Builtin.super.mnemonic();
    }
}

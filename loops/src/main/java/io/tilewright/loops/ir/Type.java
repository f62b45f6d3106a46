package io.tilewright.loops.ir;

import java.util.Locale;

/**
 * The type of an expression.
 *
 * @param mask whether it is a truth value, made by comparing lanes of this type
 * @param varying whether it differs between the elements of a run, and so is a vector in the vector form
 */
public record Type(Lane lane, boolean mask, boolean varying) {
    public static Type uniform(Lane lane) {
        return new Type(lane, false, false);
    }

    public static Type varying(Lane lane) {
        return new Type(lane, false, true);
    }

    public Type withVarying(boolean newVarying) {
        return new Type(lane, mask, newVarying);
    }

    Type withLane(Lane newLane) {
        return new Type(newLane, mask, varying);
    }

    @Override
    public String toString() {
        return (varying ? "varying " : "") + lane.name().toLowerCase(Locale.ROOT) + (mask ? " mask" : "");
    }
}

package io.tilewright.processor.internal.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An SSA value. Variables, which one operation or region defines, are equal by identity; constants by content. */
public final class Value {
    public static final Value TRUE = of(true);
    public static final Value FALSE = of(false);
    public static final Value ZERO = of(0);
    public static final Value ONE = of(1);

    private enum Undefined {
        UNDEFINED
    }

    private final Type type;
    private final @Nullable Object content;
    private @Nullable String name;

    private Value(Type type, @Nullable Object content) {
        this.type = type;
        this.content = content;
    }

    public static Value variable(Type type) {
        return new Value(type, null);
    }

    public static Value variable(Type type, @Nullable String name) {
        return variable(type).named(name);
    }

    /** {@code content} is the primitive's box, a string, or the name of an enum constant. */
    public static Value constant(Type type, Object content) {
        return new Value(type, content);
    }

    public static Value of(int content) {
        return constant(Scalar.INT, content);
    }

    public static Value of(boolean content) {
        return constant(Scalar.BOOLEAN, content);
    }

    public static Value of(float content) {
        return constant(Scalar.FLOAT, content);
    }

    /** What a variable holds on a path that never reads it. Of a tensor, it is also Java's null. */
    public static Value undefined(Type type) {
        return new Value(type, Undefined.UNDEFINED);
    }

    public Type type() {
        return type;
    }

    public boolean isTile() {
        return type instanceof TileType;
    }

    public TileType tileType() {
        return (TileType) type;
    }

    public boolean isBuffer() {
        return type instanceof BufferType;
    }

    /** What this tile or buffer holds. */
    public TileType.Element element() {
        return type instanceof BufferType buffer ? buffer.element() : tileType().element();
    }

    /** Whether this is a tile or a buffer of such elements. */
    public boolean holds(TileType.Element wanted) {
        return (isTile() || isBuffer()) && element() == wanted;
    }

    public boolean isVariable() {
        return content == null;
    }

    public boolean isUndefined() {
        return content instanceof Undefined;
    }

    /** The constant's content, or null if this is no constant. */
    public @Nullable Object constant() {
        return isUndefined() ? null : content;
    }

    /** The user's name for this value. It is a hint for readers and has no meaning. */
    public @Nullable String name() {
        return name;
    }

    /** Gives a variable its name, unless it has one. */
    public Value named(@Nullable String hint) {
        if (name == null && isVariable()) {
            name = hint;
        }
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (content != null
                        && other instanceof Value that
                        && type.equals(that.type)
                        && content.equals(that.content));
    }

    @Override
    public int hashCode() {
        return content == null ? System.identityHashCode(this) : content.hashCode();
    }

    @Override
    public String toString() {
        return content == null ? "%" + Objects.requireNonNullElse(name, "_") : content.toString();
    }
}

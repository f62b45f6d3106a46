package io.tilewright.processor.internal.ir;

/** An enum that is not Tilewright's own. Its constants hold the enum constant's name. */
public record EnumType(JavaType.Name name) implements Type {
    @Override
    public String toString() {
        return name.simpleNames().getLast();
    }
}

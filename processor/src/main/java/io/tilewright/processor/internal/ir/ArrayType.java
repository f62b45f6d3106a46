package io.tilewright.processor.internal.ir;

/** The primitive array that a tensor lies in; made by lowering. */
public record ArrayType(Scalar element) implements Type {
    @Override
    public String toString() {
        return element + "[]";
    }
}

package io.tilewright.processor.internal.front.tree;

import io.tilewright.processor.internal.ir.Scalar;
import io.tilewright.processor.internal.ir.Type;
import io.tilewright.processor.internal.ir.Value;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** An enum that is not Tilewright's own. There is one instance for each enum class. */
public final class UserEnum implements SourceType {
    private final TypeElement element;
    private final Type leafType;

    /**
     * {@code leafType} is the enum itself, or int if the generated class cannot name it. Such an enum never crosses into
     * or out of generated code, so any numbering of its constants will do.
     */
    public UserEnum(TypeElement element, Type leafType) {
        this.element = element;
        this.leafType = leafType;
    }

    public TypeElement element() {
        return element;
    }

    public Value valueOf(Element constant) {
        return leafType == Scalar.INT
                ? Value.of(element.getEnclosedElements().indexOf(constant))
                : Value.constant(leafType, constant.getSimpleName().toString());
    }

    @Override
    public boolean isEnum() {
        return true;
    }

    @Override
    public List<Leaf> leaves() {
        return List.of(new Leaf("", leafType));
    }

    @Override
    public String toString() {
        return element.getSimpleName().toString();
    }
}

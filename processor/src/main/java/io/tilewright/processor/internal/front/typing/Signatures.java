package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.front.names.ClassNames;
import io.tilewright.processor.internal.front.tree.ApiType;
import io.tilewright.processor.internal.front.tree.Primitive;
import io.tilewright.processor.internal.front.tree.RecordType;
import io.tilewright.processor.internal.front.tree.SourceType;
import io.tilewright.processor.internal.front.tree.SpecialType;
import io.tilewright.processor.internal.ir.JavaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a kernel may take and return. */
public final class Signatures {
    private static final Set<SourceType> SCALARS =
            Set.of(Primitive.INT, Primitive.LONG, Primitive.FLOAT, Primitive.DOUBLE, Primitive.BOOLEAN);
    private static final Set<SourceType> HANDLES =
            Set.of(ApiType.TENSOR, ApiType.RANGE, ApiType.COMMUNICATOR, ApiType.WINDOW, ApiType.SIGNAL);

    private Signatures() {}

    public static boolean isResult(SourceType type) {
        return type == SpecialType.VOID || type == ApiType.TENSOR || SCALARS.contains(type);
    }

    /** Whether ordinary code may pass it to a generated method. */
    public static boolean isEntryParameter(SourceType type) {
        return type instanceof RecordType record
                ? record.components().stream().allMatch(component -> isEntryParameter(component.type()))
                : SCALARS.contains(type) || HANDLES.contains(type) || type.isEnum();
    }

    /** What to do about a type that is no entry parameter. */
    static String adviceOnParameter(SourceType type) {
        List<String> path = new ArrayList<>();
        SourceType refused = type;
        while (refused instanceof RecordType record) {
            RecordType.Component culprit = record.components().stream()
                    .filter(component -> !isEntryParameter(component.type()))
                    .findFirst()
                    .orElseThrow();
            path.add(culprit.name());
            refused = culprit.type();
        }
        return path.isEmpty()
                ? Advice.PARAMETER_TYPES
                : "its component " + String.join(".", path) + " has the type " + refused
                        + ", so pass the other components one by one or in a record of their own";
    }

    /** The IR's form of a type that an entry point takes. */
    public static JavaType javaType(SourceType type) {
        if (type instanceof RecordType record) {
            return new JavaType.OfRecord(
                    ClassNames.of(record.element()),
                    record.components().stream()
                            .map(component -> new JavaType.Parameter(component.name(), javaType(component.type())))
                            .toList());
        }
        return type == ApiType.RANGE
                ? new JavaType.OfRange()
                : new JavaType.Single(type.leaves().getFirst().type());
    }
}

package io.tilewright.processor.internal.ir;

import io.tilewright.processor.internal.diagnostics.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kernel. At first everything that it calls is inlined, so that the checks see through calls.
 *
 * @param name like {@code Dense.forward}
 * @param parameters all but its FIFOs
 * @param takesFifo such a kernel has no entry point and is only checked; each FIFO parameter is a plain declaration
 * @param body its params are the flattened parameters; it yields the result, if there is one
 * @param withCalls the body again, with a {@link KernelCall} for each host kernel that has generated code; null if it calls
 *     none, and once it has become the body
 */
public record Kernel(
        String name,
        List<JavaType.Parameter> parameters,
        boolean takesFifo,
        Region body,
        @Nullable Region withCalls,
        Location location) {
    public Kernel(String name, List<JavaType.Parameter> parameters, boolean takesFifo, Region body, Location location) {
        this(name, parameters, takesFifo, body, null, location);
    }

    public Kernel withBody(Region newBody) {
        return new Kernel(name, parameters, takesFifo, newBody, withCalls, location);
    }
}

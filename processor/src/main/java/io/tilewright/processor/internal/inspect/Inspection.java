package io.tilewright.processor.internal.inspect;

import io.tilewright.processor.internal.diagnostics.Location;
import io.tilewright.processor.internal.ir.Kernel;
import java.util.List;
import java.util.Map;

/**
 * All that the page of one class shows.
 *
 * @param className the user's class
 * @param sources whole source files by their names, without folders; of other files, the page shows the lines in use
 * @param kernels for each kernel, its IR after each pass, in order; never empty for a kernel
 * @param generated the text of each generated class by its name: the kernels' class, and then those of the loops
 */
public record Inspection(
        String className,
        Map<String, String> sources,
        List<List<Snapshot>> kernels,
        List<Loop> loops,
        Map<String, String> generated) {
    /** A fused loop: where its operations were written, and its loop IR after each pass, by the pass's name. */
    public record Loop(String name, List<Location> locations, Map<String, String> passes) {}
    /** A kernel as one pass left it. */
    public record Snapshot(String pass, Kernel kernel) {}
}

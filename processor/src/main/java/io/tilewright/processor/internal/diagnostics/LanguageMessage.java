package io.tilewright.processor.internal.diagnostics;

/** Mistakes that the front end finds: in a kernel's declaration, its constructs, its calls and its size. */
public enum LanguageMessage implements Message {
    KERNEL_MODIFIERS("kernel %s %s; %s"),
    KERNEL_ANNOTATIONS("%s has more than one kernel annotation; keep only one"),
    PARAMETER_TYPE("a kernel cannot take %s as parameter %s; %s"),
    RESULT_TYPE("kernel %s cannot return %s; return void, a scalar or a Tensor, or remove the annotation to make it a"
            + " helper"),
    INACCESSIBLE_TYPE("the generated class cannot reach %s, which %s needs; %s"),
    NAME_CLASH("the kernels of %s need the class name %s, which %s; rename one of them"),

    UNSUPPORTED_CONSTRUCT("a kernel cannot use %s; %s"),
    UNSUPPORTED_CALL("a kernel cannot call %s; %s"),
    UNSUPPORTED_TYPE("a kernel cannot use the type %s; %s"),
    UNSUPPORTED_FIELD("a kernel cannot read %s, which %s"),
    UNRESOLVED("%s; correct it, or pass the value as a parameter if another annotation processor generates its class"),

    LIBRARY_UNRESOLVED("%s in a library's code; give this build the libraries that it was built with"),
    MATMUL_OUTSIDE_CUBE("vector kernel %s may not use matmul; annotate it with @CubeKernel"),
    TILE_IN_HOST("host kernel %s may not hold a tile, which %s gives; move the tile operations to a @VectorKernel or"
            + " @CubeKernel, and call that"),
    HOST_ONLY("%s kernel %s may not use %s; %s"),
    CALLEE_KIND("%s kernel %s may not call %s kernel %s; %s"),
    RECURSION("%s calls itself (%s), and nothing in a kernel may recurse; use a loop"),
    NESTED_GRID("%s inside another grid, and grids do not nest; give one grid two or three axes, or loop with for in"
            + " the block"),
    LAUNCH_IN_STAGE("%s inside a stage, which may hold no grid or concurrently; put the grid around concurrently, and"
            + " list all stages in one concurrently"),
    STREAM_EXIT("%s may not leave a stream loop, since the other ranks still need this rank's transfers; skip the"
            + " remaining steps with continue"),

    FIFO_CONSTANT("the %s of a FIFO must be a constant; write a literal or a static final int"),
    FIFO_RANGE("the %s of a FIFO is %d; it must be from %d to %d"),
    FIFO_LANES("%s; %s"),
    FIFO_CHOICE("this FIFO is chosen at run time, by a loop or within a record; choose with if or ?: where it is used"),
    FIFO_OUTSIDE_GRID("FIFO %s is made outside the grid that uses it, so all blocks would share it; make it inside the"
            + " grid's lambda"),
    PLACEMENT_KIND("whether this placement is replicated, sharded or partial is known only at run time; branch around"
            + " reshard instead, with one kind in each call"),

    KERNEL_TOO_LARGE("kernel %s is past the limit of %,d %s once its calls are inlined; use loops for repeated code, or"
            + " call the parts one by one from ordinary code"),
    NESTING_TOO_DEEP("%s nest past the limit of %d deep in kernel %s; flatten them"),

    // The rest are warnings.
    LOCAL_KERNEL(
            "%s lies in a local or anonymous class, so it is not compiled and runs only as slow, plain Java; move it"
                    + " to a top-level or member class"),
    SHARED_WRITE("%s of the grid at %s write the same place of %s, so the result depends on their timing; for a total,"
            + " let each block return its part, as in double total = gridSum(blocks, block -> part(block)), or"
            + " gridMax or gridMin; else give each block a place of its own, as in"
            + " parts.set(blocks.indexOf(block), value)"),
    NO_VECTOR_MODULE("the kernels get only scalar code, which is several times slower; pass"
            + " --add-modules=jdk.incubator.vector to javac, and to java"),
    NEEDS_JAVAC("this compiler does not show method bodies to processors, so the generated methods only throw; build"
            + " with javac, for example through Maven, before running them");

    private final String pattern;

    LanguageMessage(String pattern) {
        this.pattern = pattern;
    }

    @Override
    public String pattern() {
        return pattern;
    }
}

package io.tilewright;

/**
 * One axis of a grid: the {@link Blocks} that you chose, or a {@link Range} that Tilewright cuts into non-empty blocks
 * which cover it once. That cut follows from the grid's body, the shapes and the machine, and never from a timing or
 * the number of threads. A kernel must be right for any cut; the plain Java run makes unequal blocks to expose one that
 * is not.
 */
public sealed interface GridAxis permits Blocks, Range {}

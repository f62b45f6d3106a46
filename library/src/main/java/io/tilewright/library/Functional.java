package io.tilewright.library;

import io.tilewright.KernelException;
import io.tilewright.Tensor;
import io.tilewright.annotations.HostKernel;
import org.jspecify.annotations.Nullable;

/**
 * Ready-made kernels, named after PyTorch's. Every method runs compiled code on all cores, whether ordinary Java or a
 * host kernel calls it.
 *
 * <p>A method that takes {@code out} writes its result there, and allocates nothing once it is warm. Unless it says
 * otherwise, {@code out} must not overlap another argument. Arguments may be of any type that tiles load, and the
 * arithmetic is that of floats. Axes written as {@code ...} are any number of leading axes, which must be such that
 * {@link Tensor#reshape} can join them. A wrong shape is a {@link KernelException} that names the argument.
 */
public final class Functional {
    private Functional() {}

    /** Returns the result of {@link #matmul(Tensor, Tensor, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor matmul(Tensor a, Tensor b) {
        return CompiledProducts.matmul(a, b);
    }

    /**
     * Multiplies {@code a [..., k]} by the matrix {@code b [k, n]}, or each matrix of {@code a [batch, m, k]} by that of
     * {@code b [batch, k, n]}. {@code b} may be {@linkplain Tensor#packed() packed}. The arithmetic is that of
     * doubles if {@code out} is {@code F64}, as it must be if {@code a} or {@code b} is.
     */
    @HostKernel
    public static void matmul(Tensor a, Tensor b, Tensor out) {
        CompiledProducts.matmul(a, b, out);
    }

    /** Returns the result of {@link #linear(Tensor, Tensor, Tensor, Activation, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor linear(Tensor input, Tensor weight, @Nullable Tensor bias, Activation activation) {
        return CompiledProducts.linear(input, weight, bias, activation);
    }

    /**
     * Multiplies {@code input [..., in]} by the transpose of {@code weight [outputs, in]}, adds {@code bias [outputs]}
     * unless it is null, and applies the activation. Packed weights have no transpose, so they go to {@link #addmm}.
     */
    @HostKernel
    public static void linear(Tensor input, Tensor weight, @Nullable Tensor bias, Activation activation, Tensor out) {
        CompiledProducts.linear(input, weight, bias, activation, out);
    }

    /** Returns the result of {@link #addmm(Tensor, Tensor, Tensor, Activation, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor addmm(@Nullable Tensor bias, Tensor a, Tensor b, Activation activation) {
        return CompiledProducts.addmm(bias, a, b, activation);
    }

    /**
     * Multiplies {@code a [..., k]} by {@code b [k, n]}, adds {@code bias [n]} unless it is null, and applies the
     * activation. This is the linear layer for weights from {@code weight.transpose().packed()}.
     */
    @HostKernel
    public static void addmm(@Nullable Tensor bias, Tensor a, Tensor b, Activation activation, Tensor out) {
        CompiledProducts.addmm(bias, a, b, activation, out);
    }

    /** Returns the result of {@link #softmax(Tensor, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor softmax(Tensor input) {
        return CompiledNormalizations.softmax(input);
    }

    /** Applies {@link TileFunctions#softmax} along the last axis. {@code out} may be {@code input}. */
    @HostKernel
    public static void softmax(Tensor input, Tensor out) {
        CompiledNormalizations.softmax(input, out);
    }

    /** Returns the result of {@link #layerNorm(Tensor, Tensor, Tensor, double, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor layerNorm(Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps) {
        return CompiledNormalizations.layerNorm(input, weight, bias, eps);
    }

    /**
     * Applies {@link TileFunctions#layerNorm} along the last axis, then multiplies by the vector {@code weight} and adds
     * the vector {@code bias}, either of which may be null. {@code out} may be {@code input}.
     */
    @HostKernel
    public static void layerNorm(Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps, Tensor out) {
        CompiledNormalizations.layerNorm(input, weight, bias, eps, out);
    }

    /** Returns the result of {@link #rmsNorm(Tensor, Tensor, double, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor rmsNorm(Tensor input, @Nullable Tensor weight, double eps) {
        return CompiledNormalizations.rmsNorm(input, weight, eps);
    }

    /**
     * Applies {@link TileFunctions#rmsNorm} along the last axis, then multiplies by the vector {@code weight} unless it
     * is null. {@code out} may be {@code input}.
     */
    @HostKernel
    public static void rmsNorm(Tensor input, @Nullable Tensor weight, double eps, Tensor out) {
        CompiledNormalizations.rmsNorm(input, weight, eps, out);
    }

    /**
     * Returns a view of the matrix {@code input [positions, heads * width]} as {@code [heads, positions, width]}, which
     * is what attention and rotary embedding take. Writing to the view joins the heads again.
     */
    @HostKernel
    public static Tensor splitHeads(Tensor input, int heads) {
        return CompiledAttention.splitHeads(input, heads);
    }

    /**
     * Returns a new table {@code [positions, width]} for {@link #rotaryEmbedding}, in which pair i turns by {@code
     * base^(-2i / width)} radians for each position.
     */
    @HostKernel
    public static Tensor rotaryTable(int positions, int width, double base) {
        return CompiledRotary.table(positions, width, base);
    }

    /**
     * Turns each pair of elements in the rows of {@code input [heads, positions, width]}. {@code out} may be {@code
     * input}.
     *
     * @param table a row for each position, with the cosines of the pairs' angles and then their sines
     * @param position the table's row for the first position of {@code input}
     * @param interleaved whether pair i is elements 2i and 2i + 1, rather than i and i + width / 2
     */
    @HostKernel
    public static void rotaryEmbedding(Tensor input, Tensor table, int position, boolean interleaved, Tensor out) {
        CompiledRotary.embed(input, table, position, interleaved, out);
    }

    /** Returns the result of {@link #scaledDotProductAttention(Tensor, Tensor, Tensor, boolean, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor scaledDotProductAttention(Tensor query, Tensor key, Tensor value, boolean isCausal) {
        return CompiledAttention.scaledDotProduct(query, key, value, isCausal);
    }

    /**
     * Computes {@code softmax(query * key' / sqrt(width)) * value} for each head. All four tensors are {@code [heads,
     * positions, width]}, or have a batch axis before those. If {@code key} and {@code value} have fewer heads than
     * {@code query}, each serves a group of successive ones. The width of {@code value} and {@code out} may be another.
     *
     * @param isCausal whether query i sees only the keys 0 to i
     */
    @HostKernel
    public static void scaledDotProductAttention(Tensor query, Tensor key, Tensor value, boolean isCausal, Tensor out) {
        CompiledAttention.scaledDotProduct(query, key, value, isCausal, out);
    }

    /**
     * Copies {@code key} and {@code value} into the caches from {@code position} on, and lets query i attend to the
     * caches' positions 0 to {@code position + i}. Every tensor is {@code [heads, positions, width]}, and heads form
     * groups as in {@link #scaledDotProductAttention}.
     */
    @HostKernel
    public static void cachedAttention(
            Tensor query, Tensor key, Tensor value, Tensor keyCache, Tensor valueCache, int position, Tensor out) {
        CompiledAttention.cached(query, key, value, keyCache, valueCache, position, out);
    }

    /** Returns the indices of {@link #nearest(Tensor, Tensor, int, Metric, Tensor, Tensor)} in a new tensor. */
    @HostKernel
    public static Tensor nearest(Tensor queries, Tensor points, int k, Metric metric) {
        return CompiledNeighbours.nearest(queries, points, k, metric);
    }

    /**
     * Finds the {@code k} rows of {@code points [n, width]} that are nearest to each of {@code queries [..., width]},
     * the nearest first. Every point is scored. Ties go to the lower index, and a score that would be NaN is the farthest
     * infinity instead.
     *
     * @param scores {@code [..., k]}, for their scores
     * @param indices {@code [..., k]} of type {@code I32}, for their rows
     */
    @HostKernel
    public static void nearest(Tensor queries, Tensor points, int k, Metric metric, Tensor scores, Tensor indices) {
        CompiledNeighbours.nearest(queries, points, k, metric, scores, indices);
    }
}

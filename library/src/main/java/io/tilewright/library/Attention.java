package io.tilewright.library;

import static io.tilewright.Kernels.colIndices;
import static io.tilewright.Kernels.grid;
import static io.tilewright.Kernels.range;
import static io.tilewright.Kernels.require;
import static io.tilewright.Kernels.rowIndices;
import static io.tilewright.Kernels.same;
import static io.tilewright.Kernels.where;
import static io.tilewright.library.Shapes.lastAxis;
import static io.tilewright.library.Shapes.withLastAxis;

import io.tilewright.DType;
import io.tilewright.Range;
import io.tilewright.Tensor;
import io.tilewright.Tile;
import io.tilewright.annotations.CubeKernel;
import io.tilewright.annotations.HostKernel;

/** Attention that never holds a whole matrix of scores. */
final class Attention {
    /** The scores of so many queries and keys stay in the second-level cache, beside those keys and their values. */
    private static final int QUERY_STRIP = 48;

    private static final int KEY_BLOCK = 512;

    /** A block packs its keys and values once for all its strips, if they have no more elements than this. */
    private static final int MOST_PACKED = 1 << 21;

    /** Otherwise each product packs them again, which only more queries repay. */
    private static final int TALL_QUERY_STRIP = 192;

    private Attention() {}

    @HostKernel
    static Tensor splitHeads(Tensor input, int heads) {
        require(input.ndim() == 2, "'input' must be [positions, heads * width]");
        int columns = input.cols().size();
        require(heads > 0 && columns % heads == 0, "'heads' must be a divisor of the columns of 'input'");
        return input.transpose().reshape(heads, columns / heads, input.size(0)).transpose();
    }

    @HostKernel
    static Tensor scaledDotProduct(Tensor query, Tensor key, Tensor value, boolean isCausal) {
        requireAxes(query, key, value);
        Tensor out = withLastAxis(query, lastAxis(value).size(), DType.F32);
        scaledDotProduct(query, key, value, isCausal, out);
        return out;
    }

    @HostKernel
    static void scaledDotProduct(Tensor query, Tensor key, Tensor value, boolean isCausal, Tensor out) {
        requireAxes(query, key, value);
        require(out.ndim() == query.ndim(), "'out' must have as many axes as 'query'");
        if (query.ndim() == 3) {
            oneSequence(query, key, value, isCausal, out);
            return;
        }
        same(query.axis(0), key.axis(0));
        same(query.axis(0), value.axis(0));
        for (Range sequence : same(query.axis(0), out.axis(0)).split(1)) {
            int i = sequence.start();
            oneSequence(query.select(0, i), key.select(0, i), value.select(0, i), isCausal, out.select(0, i));
        }
    }

    @HostKernel
    static void oneSequence(Tensor query, Tensor key, Tensor value, boolean isCausal, Tensor out) {
        requireSizes(query, key, value, out);
        attend(query, key, value, isCausal, 0, out);
    }

    /** Every check comes before the caches change. */
    @HostKernel
    static void cached(
            Tensor query, Tensor key, Tensor value, Tensor keyCache, Tensor valueCache, int position, Tensor out) {
        require(query.ndim() == 3, "'query' must be [heads, positions, width]");
        requireAxes(query, key, value);
        require(keyCache.ndim() == 3, "'keyCache' must be [heads, positions, width]");
        require(valueCache.ndim() == 3, "'valueCache' must be [heads, positions, width]");
        require(out.ndim() == 3, "'out' must be [heads, positions, width]");
        requireSizes(query, key, value, out);
        int count = same(query.axis(1), key.axis(1)).size();
        same(key.axis(0), keyCache.axis(0));
        same(key.axis(2), keyCache.axis(2));
        same(value.axis(0), valueCache.axis(0));
        same(value.axis(2), valueCache.axis(2));
        int capacity = same(keyCache.axis(1), valueCache.axis(1)).size();
        require(position >= 0, "'position' must not be negative");
        require(position <= capacity - count, "'keyCache' has no room for these keys at 'position'");

        Range fresh = range(count).shift(position);
        keyCache.slice(1, fresh).copyFrom(key);
        valueCache.slice(1, fresh).copyFrom(value);
        Tensor keys = keyCache.slice(1, range(fresh.end()));
        Tensor values = valueCache.slice(1, range(fresh.end()));
        if (count == 1) {
            // One query sees every key, so the heads of a group can be the rows of one block, and read the cache once.
            attend(byGroup(query, key.size(0)), keys, values, false, 0, byGroup(out, key.size(0)));
        } else {
            attend(query, keys, values, true, position, out);
        }
    }

    private static Tensor byGroup(Tensor onePosition, int groups) {
        return onePosition.select(1, 0).reshape(groups, onePosition.size(0) / groups, onePosition.size(2));
    }

    private static void requireAxes(Tensor query, Tensor key, Tensor value) {
        require(
                query.ndim() == 3 || query.ndim() == 4,
                "'query' must be [heads, positions, width] or [batch, heads, positions, width]");
        require(key.ndim() == query.ndim(), "'key' must have as many axes as 'query'");
        require(value.ndim() == query.ndim(), "'value' must have as many axes as 'query'");
    }

    private static void requireSizes(Tensor query, Tensor key, Tensor value, Tensor out) {
        int groups = same(key.axis(0), value.axis(0)).size();
        require(groups > 0 && query.size(0) % groups == 0, "the heads of 'query' must be a multiple of those of 'key'");
        require(query.size(1) == 0 || key.size(1) > 0, "'key' must have a position");
        same(key.axis(1), value.axis(1));
        same(query.axis(2), key.axis(2));
        same(query.axis(0), out.axis(0));
        same(query.axis(1), out.axis(1));
        same(value.axis(2), out.axis(2));
    }

    /** Under a causal mask, query i sees the keys up to {@code past + i}. */
    @HostKernel
    static void attend(Tensor query, Tensor key, Tensor value, boolean isCausal, int past, Tensor out) {
        int groupSize = query.size(0) / key.size(0);
        grid(query.axis(0).split(1), query.axis(1), (heads, rows) -> {
            int head = heads.start();
            int group = head / groupSize;
            Range seen = range(visible(key.size(1), isCausal, rows.shift(past)));
            Tensor keys = key.select(0, group).slice(0, seen).transpose();
            Tensor values = value.select(0, group).slice(0, seen);
            boolean fits = (long) seen.size() * (key.size(2) + value.size(2)) <= MOST_PACKED;
            if (fits && rows.size() > QUERY_STRIP) {
                keys = keys.packed();
                values = values.packed();
            }
            for (Range strip : rows.split(fits ? QUERY_STRIP : TALL_QUERY_STRIP)) {
                attendStrip(query.select(0, head), keys, values, isCausal, past, out.select(0, head), strip);
            }
        });
    }

    /** {@code k} has a column for each key, and {@code v} a row. */
    @CubeKernel
    static void attendStrip(Tensor q, Tensor k, Tensor v, boolean isCausal, int past, Tensor out, Range rows) {
        Range positions = rows.shift(past);
        int visible = visible(k.size(1), isCausal, positions);
        Tile queries = q.load(rows, q.cols()).mul(1 / Math.sqrt(q.size(1)));

        Range firstKeys = range(Math.min(visible, KEY_BLOCK));
        Tile scores = scores(queries, k, isCausal, positions, firstKeys);
        Tile highest = scores.rowMax().max(-Float.MAX_VALUE);
        Tile weights = scores.sub(highest).exp();
        Tile total = weights.rowSum();
        Tile sum = weights.matmul(v.load(firstKeys, v.cols()));

        for (Range keys : range(firstKeys.end(), visible).split(KEY_BLOCK)) {
            scores = scores(queries, k, isCausal, positions, keys);
            // Weights are relative to the highest score so far, so earlier sums shrink when it rises.
            Tile higher = highest.max(scores.rowMax());
            weights = scores.sub(higher).exp();
            Tile shrink = highest.sub(higher).exp();
            total = total.mul(shrink).add(weights.rowSum());
            sum = sum.mul(shrink).add(weights.matmul(v.load(keys, v.cols())));
            highest = higher;
        }
        Tile result = sum.mul(total.reciprocal());
        out.store(rows, v.cols(), result);
    }

    private static Tile scores(Tile queries, Tensor k, boolean isCausal, Range positions, Range keys) {
        Tile scores = queries.matmul(k.load(k.rows(), keys));
        if (isCausal && keys.end() - 1 > positions.start()) {
            scores = where(colIndices(keys).le(rowIndices(positions)), scores, Double.NEGATIVE_INFINITY);
        }
        return scores;
    }

    /** How many keys the last of the positions sees. */
    private static int visible(int keys, boolean isCausal, Range positions) {
        return isCausal ? Math.min(positions.end(), keys) : keys;
    }
}

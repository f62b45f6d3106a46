package io.tilewright.internal.plain;

/** The random tiles. Each element comes from Threefry-2x32, with 20 rounds, of its two indices under the seed. */
public enum RandomDraw {
    INTS,
    UNIFORM,
    NORMAL;

    private static final int ROUNDS = 20;
    private static final int ROUNDS_BETWEEN_KEYS = 4;
    private static final int KEY_PARITY = 0x1BD11BDA;
    private static final int[] ROTATIONS = {13, 15, 26, 6, 17, 29, 16, 24};
    private static final double STEP = 0x1p-24;

    public PlainTile of(long seed, Extent rows, Extent cols) {
        int low = (int) seed;
        int high = (int) (seed >>> Integer.SIZE);
        int[] key = {low, high, low ^ high ^ KEY_PARITY};
        return PlainTile.of(
                this == INTS ? ValueType.INT : ValueType.FLOAT,
                TileShape.of(rows, cols),
                (i, j) -> element(key, rows.start() + i, cols.start() + j));
    }

    private double element(int[] key, int row, int col) {
        int a = row + key[0];
        int b = col + key[1];
        for (int round = 1; round <= ROUNDS; round++) {
            a += b;
            b = Integer.rotateLeft(b, ROTATIONS[(round - 1) % ROTATIONS.length]) ^ a;
            if (round % ROUNDS_BETWEEN_KEYS == 0) {
                int injection = round / ROUNDS_BETWEEN_KEYS;
                a += key[injection % key.length];
                b += key[(injection + 1) % key.length] + injection;
            }
        }
        return switch (this) {
            case INTS -> a;
            case UNIFORM -> fraction(a);
            case NORMAL -> Math.sqrt(-2 * StrictMath.log(fraction(a) + STEP)) * StrictMath.cos(Math.TAU * fraction(b));
        };
    }

    private static double fraction(int word) {
        return (word >>> 8) * STEP;
    }
}

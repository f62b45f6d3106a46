package io.tilewright.internal.plain;

/** The ways to fold many values into one, from the first to the last, and their scans. */
public enum Aggregate {
    SUM(0),
    PRODUCT(1),
    MAX(Double.NEGATIVE_INFINITY),
    MIN(Double.POSITIVE_INFINITY);

    private final double identity;

    Aggregate(double identity) {
        this.identity = identity;
    }

    public PlainTile ofRows(PlainTile tile) {
        Running running = new Running(tile.type());
        return PlainTile.of(tile.type(), TileShape.column(tile.shape().rows()), (i, _) -> {
            running.restart();
            for (int j = 0; j < tile.shape().width(); j++) {
                running.add(tile.at(i, j));
            }
            return running.result();
        });
    }

    public PlainTile ofColumns(PlainTile tile) {
        return ofRows(tile.transpose()).transpose();
    }

    /** The caller casts the result to the tile's type. */
    public double ofAll(PlainTile tile) {
        Running running = new Running(tile.type());
        tile.shape().forEach((i, j) -> running.add(tile.at(i, j)));
        return running.result();
    }

    public PlainTile scanRows(PlainTile tile) {
        Running running = new Running(tile.type());
        return PlainTile.of(tile.type(), tile.shape(), (i, j) -> {
            if (j == 0) {
                running.restart();
            }
            running.add(tile.at(i, j));
            return running.result();
        });
    }

    public PlainTile scanColumns(PlainTile tile) {
        return scanRows(tile.transpose()).transpose();
    }

    /** A fold of doubles that has had no value yet. */
    public Running start() {
        return new Running(ValueType.DOUBLE);
    }

    /** A fold that is under way. A sum keeps what its roundings lose, so its error does not grow with its length. */
    public final class Running {
        private final ValueType type;
        private double total = identity;
        private double lost;

        private Running(ValueType type) {
            this.type = type;
        }

        public void add(double value) {
            total = switch (Aggregate.this) {
                case SUM -> type == ValueType.INT ? (int) total + (int) value : plus(value);
                case PRODUCT -> type.decode(type.encode(total * value));
                case MAX -> Math.max(total, value);
                case MIN -> Math.min(total, value);
            };
        }

        public double result() {
            return lost != 0 && Double.isFinite(total) ? total + lost : total;
        }

        private void restart() {
            total = identity;
            lost = 0;
        }

        private double plus(double value) {
            double sum = total + value;
            lost += Math.abs(total) >= Math.abs(value) ? (total - sum) + value : (value - sum) + total;
            return sum;
        }
    }
}

package io.github.navlab.costmap;

/** Nav2's Bresenham walk, in grid coordinates. A walk in the plane has z = 0 at both ends. */
final class LineWalk {
    @FunctionalInterface
    interface Visitor {
        void visit(int i, int j, int k);

        /** Visits a cell, and then takes some steps on the line to the cell that lies di, dj and dk from it. */
        default void visitLine(int i, int j, int k, int di, int dj, int dk, int steps) {
            int n = Math.max(Math.abs(di), Math.max(Math.abs(dj), Math.abs(dk)));
            int errorI = n / 2;
            int errorJ = n / 2;
            int errorK = n / 2;
            visit(i, j, k);
            for (int left = steps; left > 0; left--) {
                errorI += Math.abs(di);
                errorJ += Math.abs(dj);
                errorK += Math.abs(dk);
                if (errorI >= n) {
                    i += Integer.signum(di);
                    errorI -= n;
                }
                if (errorJ >= n) {
                    j += Integer.signum(dj);
                    errorJ -= n;
                }
                if (errorK >= n) {
                    k += Integer.signum(dk);
                    errorK -= n;
                }
                visit(i, j, k);
            }
        }
    }

    private final int min;
    private final int max;
    private final Visitor visitor;

    /** Walks skip their first {@code min} cells of length, and are cut short in proportion to {@code max}. */
    LineWalk(int min, int max, Visitor visitor) {
        this.min = min;
        this.max = max;
        this.visitor = visitor;
    }

    void walk(double x0, double y0, double z0, double x1, double y1, double z1) {
        double length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0) + (z1 - z0) * (z1 - z0));
        if (length < min) {
            return;
        }
        boolean skips = min > 0 && length > 0;
        int i = (int) (skips ? x0 + (x1 - x0) / length * min : x0);
        int j = (int) (skips ? y0 + (y1 - y0) / length * min : y0);
        int k = (int) (skips ? z0 + (z1 - z0) / length * min : z0);
        int di = (int) x1 - i;
        int dj = (int) y1 - j;
        int dk = (int) z1 - k;
        int n = Math.max(Math.abs(di), Math.max(Math.abs(dj), Math.abs(dk)));
        visitor.visitLine(i, j, k, di, dj, dk, length <= max ? n : (int) (max / length * n));
    }
}

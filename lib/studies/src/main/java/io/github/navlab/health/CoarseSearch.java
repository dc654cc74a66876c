package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.maps.OccupancyMap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Tries every offset of a coarse grid round the reported pose, and proposes the few that put most returns near a wall.
 * This is correlative scan matching: it has no starting guess, so clutter cannot lead it into a wrong local optimum.
 */
final class CoarseSearch {
    /** How far it searches along each axis, in metres. */
    static final double REACH = 1;
    /** How far it turns to each side, in radians. */
    static final double TURN = Math.toRadians(15);

    private static final double FINEST_STEP = 0.1;
    private static final double SMALLEST_TURN_STEP = 0.005;
    private static final double LARGEST_TURN_STEP = 0.03;
    /** A wall's score falls to zero over this many steps. */
    private static final int BLUR = 2;

    private static final int MOST_POINTS = 150;
    private static final int PROPOSALS = 6;
    /** A peak below this share of the highest is not worth refining. */
    private static final double LOWEST_PEAK = 0.7;

    private static final int ON_A_WALL = 5;
    private static final int POINTS_PER_BYTE = 255 / ON_A_WALL;
    /** Enough for the 21 shifts of the finest step. */
    private static final int WORDS_PER_ROW = 3;

    private static final VarHandle EIGHT_CELLS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final double step;
    private final int steps;
    private final int side;
    private final double left;
    private final double bottom;
    private final int width;
    private final int height;
    /** How near each cell is to the surface of a wall, from 0 to {@link #ON_A_WALL}. */
    private final byte[] nearness;

    CoarseSearch(OccupancyMap map) {
        step = Math.max(FINEST_STEP, map.resolution());
        steps = (int) Math.ceil(REACH / step);
        side = 2 * steps + 1;
        int margin = side + BLUR;
        left = map.origin().x() - margin * step;
        bottom = map.origin().y() - margin * step;
        width = (int) (map.width() * map.resolution() / step) + 2 * margin + 1;
        height = (int) (map.height() * map.resolution() / step) + 2 * margin + 1;
        Limits.require((double) width * height, 2L * Limits.GRID_CELLS, "cells to search", "Crop the map.");
        nearness = new byte[width * height + WORDS_PER_ROW * Long.BYTES];
        for (int row = 0; row < map.height(); row++) {
            Progress.checkInterrupt();
            for (int column = 0; column < map.width(); column++) {
                if (isSurface(map, column, row)) {
                    blur(
                            margin + (column + 0.5) * map.resolution() / step,
                            margin + (row + 0.5) * map.resolution() / step);
                }
            }
        }
    }

    /** The offsets at the highest separate peaks of the score, best first. */
    List<PlanarPose> propose(Returns returns) {
        int[] points = spreadOut(returns);
        double[] ranges = Arrays.stream(points)
                .mapToDouble(i -> Math.hypot(returns.x[i], returns.y[i]))
                .sorted()
                .toArray();
        // One turn step moves a typical return by a step and a half, so the truth is never a whole step away.
        double turnStep =
                Math.max(SMALLEST_TURN_STEP, Math.min(LARGEST_TURN_STEP, 1.5 * step / ranges[ranges.length / 2]));
        int turns = (int) Math.ceil(TURN / turnStep);
        int[] best = new int[side * side];
        double[] bestYaw = new double[best.length];
        for (int turn = -turns; turn <= turns; turn++) {
            int[] scores = scores(returns, points, turn * turnStep);
            for (int i = 0; i < best.length; i++) {
                if (scores[i] > best[i]) {
                    best[i] = scores[i];
                    bestYaw[i] = turn * turnStep;
                }
            }
        }
        return peaks(best, bestYaw);
    }

    /** The indices of returns that lie apart, so that a far wall counts as much as a near one. */
    private int[] spreadOut(Returns returns) {
        int[] kept = new int[returns.size];
        int count = 1;
        for (int i = 1; i < returns.size; i++) {
            double dx = returns.x[i] - returns.x[kept[count - 1]];
            double dy = returns.y[i] - returns.y[kept[count - 1]];
            if (dx * dx + dy * dy > step * step) {
                kept[count++] = i;
            }
        }
        int[] chosen = new int[Math.min(count, MOST_POINTS)];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = kept[(int) ((long) i * count / chosen.length)];
        }
        return chosen;
    }

    /** The score of every shift at one yaw, row by row. Eight shifts are summed at once, in the bytes of a long. */
    private int[] scores(Returns returns, int[] points, double yaw) {
        double cos = Math.cos(yaw);
        double sin = Math.sin(yaw);
        int[] scores = new int[side * side];
        long[] sums = new long[side * WORDS_PER_ROW];
        for (int n = 1; n <= points.length; n++) {
            int i = points[n - 1];
            double column = (returns.robot.x() + cos * returns.x[i] - sin * returns.y[i] - left) / step - steps;
            double row = (returns.robot.y() + sin * returns.x[i] + cos * returns.y[i] - bottom) / step - steps;
            if (column >= 0 && row >= 0 && column < width - side && row < height - side) {
                int from = ((int) row) * width + (int) column;
                for (int to = 0; to < sums.length; to += WORDS_PER_ROW, from += width) {
                    sums[to] += (long) EIGHT_CELLS.get(nearness, from);
                    sums[to + 1] += (long) EIGHT_CELLS.get(nearness, from + Long.BYTES);
                    sums[to + 2] += (long) EIGHT_CELLS.get(nearness, from + 2 * Long.BYTES);
                }
            }
            if (n % POINTS_PER_BYTE == 0 || n == points.length) {
                emptyInto(scores, sums);
            }
        }
        return scores;
    }

    private void emptyInto(int[] scores, long[] sums) {
        for (int row = 0; row < side; row++) {
            for (int k = 0; k < side; k++) {
                scores[row * side + k] += (int) (sums[row * WORDS_PER_ROW + (k >> 3)] >>> (8 * (k & 7))) & 0xff;
            }
        }
        Arrays.fill(sums, 0);
    }

    private List<PlanarPose> peaks(int[] scores, double[] yaws) {
        List<PlanarPose> peaks = new ArrayList<>();
        double lowest = LOWEST_PEAK * Arrays.stream(scores).max().orElseThrow();
        while (peaks.size() < PROPOSALS) {
            int top = 0;
            for (int i = 1; i < scores.length; i++) {
                top = scores[i] > scores[top] ? i : top;
            }
            if (scores[top] <= lowest) {
                break;
            }
            int column = top % side;
            int row = top / side;
            peaks.add(new PlanarPose((column - steps) * step, (row - steps) * step, yaws[top]));
            for (int j = Math.max(0, row - BLUR); j <= Math.min(side - 1, row + BLUR); j++) {
                Arrays.fill(
                        scores, j * side + Math.max(0, column - BLUR), j * side + Math.min(side, column + BLUR + 1), 0);
            }
        }
        return peaks;
    }

    /** Raises the nearness round a point, which is given in cells. */
    private void blur(double x, double y) {
        for (int row = (int) y - BLUR; row <= (int) y + BLUR; row++) {
            for (int column = (int) x - BLUR; column <= (int) x + BLUR; column++) {
                double squared = Math.pow(column + 0.5 - x, 2) + Math.pow(row + 0.5 - y, 2);
                int value = (int) Math.round(ON_A_WALL * (1 - squared / (BLUR * BLUR)));
                nearness[row * width + column] = (byte) Math.max(nearness[row * width + column], value);
            }
        }
    }

    private static boolean isSurface(OccupancyMap map, int column, int row) {
        return map.occupancy(column, row) == OccupancyMap.OCCUPIED
                && (map.occupancy(column - 1, row) != OccupancyMap.OCCUPIED
                        || map.occupancy(column + 1, row) != OccupancyMap.OCCUPIED
                        || map.occupancy(column, row - 1) != OccupancyMap.OCCUPIED
                        || map.occupancy(column, row + 1) != OccupancyMap.OCCUPIED);
    }
}

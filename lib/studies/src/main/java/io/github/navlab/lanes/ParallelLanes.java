package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Two corridors that run side by side and share no waypoint.
 *
 * @param gap their least distance where they overlap, in metres
 * @param ambiguousAbove the lane distance above which a pose between them is on both
 * @param place where that first happens
 */
record ParallelLanes(Lane one, Lane other, double gap, double ambiguousAbove, Point place) {
    private static final double LEAST_COSINE = Math.cos(Math.toRadians(15));
    private static final double LEAST_OVERLAP = 0.05;

    /** The pairs that are ambiguous at lane distances up to {@code reach}, narrowest first. */
    static List<ParallelLanes> on(NavLevel level, double reach) {
        List<ParallelLanes> pairs = new ArrayList<>();
        for (Lane one : level.corridors()) {
            Progress.checkInterrupt();
            for (Lane other : level.lanesNear(one.segment(), 2.1 * reach)) {
                if (other.index() > one.index() && !one.sharesWaypointWith(other) && level.isCorridor(other)) {
                    between(one, other)
                            .filter(pair -> pair.ambiguousAbove < reach)
                            .ifPresent(pairs::add);
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(ParallelLanes::ambiguousAbove));
        return pairs;
    }

    /** The narrowest pair of the whole graph that is ambiguous below {@code reach}. */
    static Optional<ParallelLanes> narrowest(NavGraph graph, double reach) {
        return graph.levels().stream()
                .flatMap(level -> on(level, reach).stream().limit(1))
                .min(Comparator.comparingDouble(ParallelLanes::ambiguousAbove));
    }

    /** A sentence for any answer that names a lane distance above this pair's. */
    String caution() {
        return "Be careful: the graph's own lanes overlap above " + Words.atMost(ambiguousAbove) + ". A robot at "
                + Words.place(place) + " on " + Text.quote(one.entry().level()) + " is then on both " + one + " and "
                + other + ".";
    }

    private static Optional<ParallelLanes> between(Lane one, Lane other) {
        double cosine = Math.abs(one.direction().dot(other.direction()));
        double start = one.along(other.entry().x, other.entry().y);
        double end = one.along(other.exit().x, other.exit().y);
        double from = Math.max(0, Math.min(start, end));
        double to = Math.min(one.length(), Math.max(start, end));
        if (cosine < LEAST_COSINE || to - from < LEAST_OVERLAP) {
            return Optional.empty();
        }
        // The gap changes linearly, so it is least at an end of the overlap, unless the lanes cross.
        Point origin = one.entry().position();
        double first = one.direction()
                .cross(other.segment().at((from - start) / (end - start)).minus(origin));
        double last = one.direction()
                .cross(other.segment().at((to - start) / (end - start)).minus(origin));
        double share = first * last < 0
                ? first / (first - last)
                : Math.abs(first - last) < 1e-9 ? 0.5 : Math.abs(first) < Math.abs(last) ? 0 : 1;
        double along = from + share * (to - from);
        Point foot = one.segment().at(along / one.length());
        Point across = other.segment().at((along - start) / (end - start));
        double gap = foot.distanceTo(across);
        return Optional.of(new ParallelLanes(
                one, other, gap, gap * cosine / (1 + cosine), foot.plus(across).times(0.5)));
    }

    @Override
    public String toString() {
        return one + " and " + other + ", " + Words.metres(gap) + " apart";
    }
}

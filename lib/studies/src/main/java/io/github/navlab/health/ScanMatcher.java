package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.maps.OccupancyMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Finds where each scan of a run fits the map, near its reported pose. The offset changes little from scan to scan, so
 * the last one is refined first. The full search runs once a second, and whenever that shortcut gives a worse fit.
 */
final class ScanMatcher {
    private static final double SECONDS_BETWEEN_SEARCHES = 1;
    /** Once this many searches in a row have failed, only every such scan is searched. */
    private static final int RETRY_EVERY = 4;
    /** The shortcut must keep this much of the share of returns that the scan before had on walls. */
    private static final double KEPT_SHARE = 0.85;

    private static final int FEWEST_ON_WALLS = 20;
    /** Clutter alone puts a few percent of the returns on some wall, at some offset. */
    private static final double LEAST_SHARE_ON_WALLS = 0.15;
    /** Beams through walls, for each return on a wall, that glass and opened doors may explain. */
    private static final double MOST_THROUGH_WALLS = 0.3;
    /** The same for a fit that a wrong pose finds easily: far from the reported pose, or to parallel walls alone. */
    private static final double MOST_THROUGH_IN_DOUBT = 0.1;
    /** If more than this share of the beams pass through walls, the pose or the map is wrong. */
    private static final double CONTRADICTING_SHARE = 0.1;
    /** Offsets that are further apart than this, in metres, are different answers. */
    private static final double DISTINCT = 0.15;
    /** The best answer must beat every different one by this many returns. */
    private static final double CLEAR_LEAD = 3;
    /** A fit stays plausible with this share of the best fit's returns on walls. */
    private static final double PLAUSIBLE_SHARE = 0.5;
    /** How quickly the expected depth of the walls follows the depth of each scan. */
    private static final double DEPTH_GAIN = 0.1;

    private final OccupancyMap map;
    private final MapWalls walls;
    private final CoarseSearch search;
    private double depth;
    private double searchedAt = Double.NEGATIVE_INFINITY;
    private ScanVerdict lastVerdict = ScanVerdict.NO_FIT;
    private PlanarPose lastOffset = PlanarPose.ORIGIN;
    private double lastShare;
    private int scansWithoutFit;

    ScanMatcher(OccupancyMap map) {
        this.map = map;
        walls = new MapWalls(map);
        search = new CoarseSearch(map);
        // Midway between a drawn map and one from SLAM, until the scans tell.
        depth = map.resolution() / 4;
    }

    ScanFit match(double time, Returns returns) {
        WallFit fit = new WallFit(map, walls, returns, lastOffset, depth);
        ScanVerdict verdict = judge(lastVerdict == ScanVerdict.NO_FIT ? fit.traced() : fit);
        boolean followed = verdict == lastVerdict
                && (verdict == ScanVerdict.NO_FIT
                        ? scansWithoutFit > RETRY_EVERY && scansWithoutFit % RETRY_EVERY != 0
                        : share(fit) >= KEPT_SHARE * lastShare
                                && Math.abs(time - searchedAt) < SECONDS_BETWEEN_SEARCHES);
        if (!followed && returns.size >= FEWEST_ON_WALLS) {
            searchedAt = time;
            List<WallFit> fits = searched(returns, fit);
            fit = fits.get(0);
            verdict = judge(fit);
            verdict = verdict == ScanVerdict.MATCHED && hasRival(fits) ? ScanVerdict.AMBIGUOUS : verdict;
            if (verdict == ScanVerdict.CORRIDOR) {
                // The search ends anywhere along a corridor. Only beside the reported pose is the offset across it
                // right.
                fit = new WallFit(map, walls, returns, across(fit.offset, fit.wallDirection()), depth);
            }
        }
        lastVerdict = verdict;
        scansWithoutFit = verdict == ScanVerdict.NO_FIT ? scansWithoutFit + 1 : 0;
        if (verdict == ScanVerdict.NO_FIT && !contradictsReportedPose(returns)) {
            verdict = ScanVerdict.FEW_WALLS;
        }
        boolean matched = verdict == ScanVerdict.MATCHED;
        OptionalDouble open =
                verdict == ScanVerdict.CORRIDOR ? OptionalDouble.of(fit.wallDirection()) : OptionalDouble.empty();
        Optional<PlanarPose> shown = matched
                ? Optional.of(fit.offset)
                : open.isPresent() ? Optional.of(across(fit.offset, open.getAsDouble())) : Optional.empty();
        lastOffset = shown.orElse(PlanarPose.ORIGIN);
        lastShare = share(fit);
        depth += matched ? DEPTH_GAIN * (fit.depth - depth) : 0;
        return new ScanFit(
                time,
                returns.robot,
                returns.size,
                returns.agreement(map, PlanarPose.ORIGIN),
                verdict,
                shown,
                open,
                shown.map(offset -> returns.agreement(map, offset)).orElse(Double.NaN));
    }

    /** The likely fits among those from the last offset, the reported pose and the search's proposals, best first. */
    private List<WallFit> searched(Returns returns, WallFit fromLast) {
        List<WallFit> fits = new ArrayList<>(List.of(fromLast));
        List<PlanarPose> starts = new ArrayList<>(search.propose(returns));
        starts.add(PlanarPose.ORIGIN);
        for (PlanarPose start : starts) {
            if (fits.stream().allMatch(known -> ScanFit.size(ScanFit.difference(known.offset, start)) > DISTINCT / 2)) {
                fits.add(new WallFit(map, walls, returns, start, depth));
            }
        }
        Comparator<WallFit> bestFirst = Comparator.comparingDouble(fit -> -fit.score());
        fits.sort(bestFirst);
        // Tracing can only lower a score, so a fit that is far behind without it stays behind.
        List<WallFit> likely = new ArrayList<>();
        double best = Double.NEGATIVE_INFINITY;
        for (WallFit fit : fits) {
            if (fit.score() > best - CLEAR_LEAD || isNearerAndPlausible(fit, likely.get(0))) {
                likely.add(fit.traced());
                best = Math.max(best, fit.score());
            }
        }
        likely.sort(bestFirst);
        return likely;
    }

    /** Clutter only shortens beams. It cannot send them through walls, nor put the robot off the mapped floor. */
    private boolean contradictsReportedPose(Returns returns) {
        WallFit fit = new WallFit(map, walls, returns, PlanarPose.ORIGIN, depth).traced();
        return map.occupancyAt(returns.robot.position()) != OccupancyMap.FREE
                || fit.throughWalls > CONTRADICTING_SHARE * Math.max(fit.size(), FEWEST_ON_WALLS);
    }

    private static ScanVerdict judge(WallFit fit) {
        if (fit.onWalls < FEWEST_ON_WALLS
                || share(fit) < LEAST_SHARE_ON_WALLS
                || fit.throughWalls > (fit.isFar() ? MOST_THROUGH_IN_DOUBT : MOST_THROUGH_WALLS) * fit.onWalls) {
            return ScanVerdict.NO_FIT;
        }
        if (fit.showsPosition()) {
            return fit.showsYaw() ? ScanVerdict.MATCHED : ScanVerdict.AMBIGUOUS;
        }
        if (fit.throughWalls > MOST_THROUGH_IN_DOUBT * fit.onWalls) {
            return ScanVerdict.NO_FIT;
        }
        return fit.showsYaw() ? ScanVerdict.CORRIDOR : ScanVerdict.AMBIGUOUS;
    }

    /**
     * A different fit is a rival if it is nearly as good. One nearer to the reported pose is a rival even with fewer
     * returns on walls, unless beams through walls rule it out: the best fit may have taken a row of pallets for a wall.
     */
    private static boolean hasRival(List<WallFit> bestFirst) {
        WallFit best = bestFirst.get(0);
        return bestFirst.stream()
                .filter(other -> differ(other.offset, best.offset))
                .anyMatch(other -> other.score() > best.score() - CLEAR_LEAD
                        || (isNearerAndPlausible(other, best) && other.throughWalls <= best.throughWalls + CLEAR_LEAD));
    }

    private static boolean isNearerAndPlausible(WallFit fit, WallFit best) {
        return ScanFit.size(fit.offset) < ScanFit.size(best.offset)
                && fit.onWalls >= PLAUSIBLE_SHARE * best.onWalls
                && fit.showsPosition();
    }

    private static boolean differ(PlanarPose one, PlanarPose other) {
        return ScanFit.size(ScanFit.difference(one, other)) > DISTINCT;
    }

    private static double share(WallFit fit) {
        return (double) fit.onWalls / fit.size();
    }

    /** The offset without its part along a direction. */
    private static PlanarPose across(PlanarPose offset, double direction) {
        double along = offset.x() * Math.cos(direction) + offset.y() * Math.sin(direction);
        return new PlanarPose(
                offset.x() - along * Math.cos(direction), offset.y() - along * Math.sin(direction), offset.yaw());
    }
}

package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The wording of a {@link LocalisationHealth}. */
final class HealthSummary {
    /** The rows of each list that the short summary shows. */
    private static final int SHOWN = 3;

    private static final int MOST_JUMPS = 20;
    /** Below this agreement after the correction, the reader is told why the agreement is low. */
    private static final double LOW_AGREEMENT = 0.7;

    private final LocalisationHealth health;
    private final List<OdomCorrection> jumps;
    private final String link;

    HealthSummary(LocalisationHealth health) {
        this.health = health;
        jumps = largestFirst(health.jumps());
        link = health.frames.map() + " -> " + health.frames.odom();
    }

    Summary build() {
        Summary summary = new Summary(health.scans().isEmpty() ? jumpFinding() : scanFinding());
        advise(summary);
        if (!health.scans().isEmpty()) {
            figures(summary);
            places(summary, "Worst places, with the time since the first scan:", health.worstPlaces(), 0, SHOWN);
            places(summary, "Corridors, where the scans cannot show the whole position:", health.corridors(), 0, SHOWN);
            summary.line(jumpFinding());
        }
        jumps(summary, 0, SHOWN);
        summary.thenDetails();
        places(summary, "Further bad places:", health.worstPlaces(), SHOWN, Integer.MAX_VALUE);
        places(summary, "Further corridors:", health.corridors(), SHOWN, Integer.MAX_VALUE);
        if (jumps.size() > SHOWN) {
            jumps(summary.line("Further jumps:"), SHOWN, MOST_JUMPS);
        }
        return summary.line(Text.format(
                "Poses are those of %s in %s. Times count from the stamp %.3f s.",
                Text.quote(health.frames.base()), Text.quote(health.frames.map()), health.start()));
    }

    private String scanFinding() {
        int all = health.scans().size();
        if (2 * count(ScanVerdict.NO_FIT) > all) {
            return Text.format(
                    "%s of the scans fit the map nowhere within %s m and %.0f° of the reported pose.",
                    percent((double) count(ScanVerdict.NO_FIT) / all),
                    Text.given(CoarseSearch.REACH),
                    Math.toDegrees(CoarseSearch.TURN));
        }
        String typical = count(ScanVerdict.MATCHED) == 0
                ? "No scan shows the robot's whole pose, so there is no estimate of the position error."
                : "The scans show a median localisation error of " + metres(health.medianError()) + " and "
                        + degrees(health.medianYawError())
                        + (2 * count(ScanVerdict.MATCHED) < all
                                ? ", but only " + percent((double) count(ScanVerdict.MATCHED) / all)
                                        + " of them determine x, y and yaw."
                                : ".");
        return health.worstPlaces().stream()
                .findFirst()
                .map(worst -> typical + " The worst place is "
                        + position(worst.scan().pose()) + ": " + problem(worst.scan()) + ".")
                .orElse(typical);
    }

    private String jumpFinding() {
        if (health.frames.odom().isEmpty()) {
            return "TF has no odometry frame, so there are no jumps to find.";
        }
        String limit = Text.given(health.tolerance()) + " m or " + degrees(health.tolerance() / ScanFit.LEVER);
        List<OdomCorrection> all = largestFirst(health.corrections());
        if (all.isEmpty()) {
            return "The transform " + link + " never changes, so the localiser made no correction.";
        }
        String largest = metres(all.get(0).distance()) + " and "
                + degrees(Math.abs(all.get(0).turn()));
        return jumps.isEmpty()
                ? "The transform " + link + " makes no jump of " + limit + ". Its largest correction is " + largest
                        + "."
                : "The transform " + link + " makes " + Text.count(jumps.size(), "jump")
                        + (jumps.size() == 1 ? ", of " : ". The largest is ") + largest + ". Steps below " + limit
                        + " are not counted.";
    }

    private void advise(Summary summary) {
        if (health.map().isEmpty()) {
            summary.advise(
                    "Jumps cannot show a steady error. To estimate that from the scans, give the map with withMap(...).");
        } else if (health.scans().isEmpty()) {
            summary.advise("Jumps cannot show a steady error. To estimate that, record the laser too.");
        }
        health.delay.ifPresent(delay -> summary.advise(Text.format(
                "Check the laser's clock: the scans fit the poses of %s s %s their stamps. Run again with withTimeOffset(%s),"
                        + " which cuts the RMS error from %s to %s.",
                Text.given(Math.abs(delay.seconds())),
                delay.seconds() < 0 ? "before" : "after",
                Text.given(delay.seconds()),
                metres(delay.before()),
                metres(delay.after()))));
        if (2 * count(ScanVerdict.FEW_WALLS) > health.scans().size()) {
            summary.advise(
                    "Most scans see too few of the map's walls, which does not prove bad localisation. Check that the"
                            + " map shows this site at the height of this laser.");
        }
        if (health.worstPlaces().stream().anyMatch(place -> place.scan().verdict() == ScanVerdict.NO_FIT)) {
            summary.advise(
                    "Where no pose fits, the robot is lost or the map is wrong. Compare the map with the site there.");
        } else if (!health.worstPlaces().isEmpty()) {
            summary.advise(
                    "Look at the worst place on the site. If a row of objects hides a wall there, it can look like an error.");
        }
    }

    private void figures(Summary summary) {
        List<String> verdicts = new ArrayList<>();
        for (ScanVerdict verdict : ScanVerdict.values()) {
            if (count(verdict) > 0) {
                verdicts.add(Text.format("%,d %s", count(verdict), words(verdict)));
            }
        }
        summary.row(
                "laser",
                health.scanTopic()
                        + (health.otherLasers.isEmpty()
                                ? ""
                                : " (not used: " + String.join(", ", health.otherLasers) + ")"));
        if (!health.mapTopic.isEmpty()) {
            summary.row("map", "the last one on " + health.mapTopic);
        }
        summary.row(Text.count(health.scans().size(), "scan"), String.join(", ", verdicts))
                .row(
                        "agreement with the map",
                        "median " + percent(health.medianAgreement()) + ", minimum " + percent(health.minAgreement()));
        double corrected = health.medianCorrectedAgreement();
        if (Double.isFinite(corrected)) {
            summary.row(
                    "after correcting the poses",
                    "median " + percent(corrected)
                            + (corrected < LOW_AGREEMENT
                                    ? "; the other returns hit things that are not on the map"
                                    : ""));
        }
    }

    private void places(Summary summary, String heading, List<HealthStretch> places, int from, int to) {
        if (places.size() > from) {
            summary.line(heading);
            places.subList(from, Math.min(to, places.size()))
                    .forEach(place -> summary.row(
                            position(place.scan().pose()),
                            Text.format("%.1f to %.1f s", place.from() - health.start(), place.to() - health.start()),
                            health.corridors().contains(place)
                                    ? "the error cannot be measured " + direction(place.scan())
                                    : problem(place.scan())));
        }
    }

    private void jumps(Summary summary, int from, int to) {
        jumps.stream()
                .limit(to)
                .skip(from)
                .forEach(jump -> summary.row(
                        position(jump.to()),
                        Text.format("at %.1f s", jump.time() - health.start()),
                        metres(jump.distance()) + " and " + degrees(Math.abs(jump.turn()))));
    }

    private long count(ScanVerdict verdict) {
        return health.scans().stream().filter(scan -> scan.verdict() == verdict).count();
    }

    private static String problem(ScanFit scan) {
        return scan.shownOffset()
                .map(offset -> "off by " + metres(offset.position().length())
                        + (scan.verdict() == ScanVerdict.CORRIDOR ? " across the corridor" : "") + " and "
                        + degrees(Math.abs(offset.yaw())))
                .orElse("no pose nearby fits the map");
    }

    private static String direction(ScanFit scan) {
        long degrees =
                Math.floorMod(Math.round(Math.toDegrees(scan.openDirection().orElseThrow())), 180);
        return degrees % 90 == 0
                ? "along the map's " + (degrees == 0 ? "x" : "y") + " axis"
                : "at " + degrees + "° from the map's x axis";
    }

    private static String words(ScanVerdict verdict) {
        return switch (verdict) {
            case MATCHED -> "matched";
            case CORRIDOR -> "in a corridor";
            case AMBIGUOUS -> "fit several poses";
            case NO_FIT -> "fit nowhere";
            case FEW_WALLS -> "see too few walls";
        };
    }

    private static List<OdomCorrection> largestFirst(List<OdomCorrection> jumps) {
        return jumps.stream()
                .sorted(Comparator.comparingDouble(jump -> -jump.size()))
                .toList();
    }

    private static String position(PlanarPose pose) {
        return Text.position(pose.x(), pose.y());
    }

    /** A match is not good to less than a millimetre. */
    private static String metres(double length) {
        return (length < 1 ? Text.coordinate(length) : Text.measured(length)) + " m";
    }

    private static String degrees(double radians) {
        return Text.format("%.1f°", Math.toDegrees(radians));
    }

    private static String percent(double share) {
        return Text.format("%.0f%%", 100 * share);
    }
}

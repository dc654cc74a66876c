package io.github.navlab.navigation;

import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How well one scan fits a map, and how that fit falls as the pose goes wrong. The score is the share of the scan's
 * returns, from 0 to 1, that lie in an occupied cell or within a tolerance of one. A score below the alarm level says
 * that the robot is lost, or that the map is out of date. Metres and radians. Immutable.
 *
 * <p>Errors of position are tried up to 0.5 m, a centimetre at a time, in 16 directions.
 */
public final class ScanAgreement extends Result {
    private static final int STEPS = 50;
    private static final int EXAMPLE_STEP = 10;
    private static final int DIRECTIONS = 16;
    private static final int WIDEST_TOLERANCE_CELLS = 20;
    private static final double USUAL_NOISE = 0.02;
    private static final double USUAL_TOLERANCE = 0.05;
    private static final double USUAL_ALARM = 0.8;

    private final OccupancyMap map;
    private final PlanarPose truth;
    /** In the robot's frame. */
    private final List<Point> returns;

    private final double tolerance;
    private final double alarm;
    private final double[] lowest = new double[STEPS + 1];
    private final double[] highest = new double[STEPS + 1];

    private ScanAgreement(OccupancyMap map, PlanarPose truth, List<Point> returns, double tolerance, double alarm) {
        this.map = map;
        this.truth = truth;
        this.returns = returns;
        this.tolerance = tolerance;
        this.alarm = alarm;
        double[] errors = errors();
        for (int step = 0; step <= STEPS; step++) {
            Progress.checkInterrupt();
            DoubleSummaryStatistics scores = new DoubleSummaryStatistics();
            for (int k = 0; k < DIRECTIONS; k++) {
                Point at = new PlanarPose(truth.x(), truth.y(), 2 * Math.PI * k / DIRECTIONS)
                        .apply(new Point(errors[step], 0));
                scores.accept(score(new PlanarPose(at.x(), at.y(), truth.yaw())));
            }
            lowest[step] = scores.getMin();
            highest[step] = scores.getMax();
        }
    }

    /** Simulates the default lidar, with 2 cm of seeded noise, on a site that is exactly as the map shows it. */
    public static ScanAgreement of(OccupancyMap map, PlanarPose truth) {
        map.requireInside(truth.position(), "pose");
        if (map.occupancyAt(truth.position()) == OccupancyMap.UNKNOWN) {
            throw new InputException("The pose " + Text.position(truth.x(), truth.y())
                    + " is on an unknown cell, so no scan from it can be simulated. Choose one on free floor.");
        }
        return of(
                map,
                truth,
                PlanarLidar.defaults()
                        .withNoise(USUAL_NOISE, 1)
                        .sense(Scene.of().withWalls(map), 0, truth));
    }

    /**
     * Takes a scan made from {@code truth}, in the map's frame. The tolerance is 0.05 m, and the alarm level 0.8.
     *
     * @throws InputException if the scan has no returns
     */
    public static ScanAgreement of(OccupancyMap map, PlanarPose truth, SensorCloud scan) {
        PlanarPose toRobot = truth.inverse();
        List<Point> returns =
                scan.points().stream().map(point -> toRobot.apply(point.xy())).toList();
        if (returns.isEmpty()) {
            throw new InputException("The scan from " + Text.position(truth.x(), truth.y())
                    + " has no returns to score. Choose a pose on free floor, with a wall in range.");
        }
        double tolerance = Math.min(USUAL_TOLERANCE, WIDEST_TOLERANCE_CELLS * map.resolution());
        return new ScanAgreement(map, truth, returns, tolerance, USUAL_ALARM);
    }

    /** How far from an occupied cell a return may lie and still agree, up to 20 cells. */
    public ScanAgreement withTolerance(double metres) {
        Limits.require(
                Limits.nonNegative(metres, "The tolerance") / map.resolution(),
                WIDEST_TOLERANCE_CELLS,
                "cells of tolerance",
                "Give it in metres, such as 0.05.");
        return new ScanAgreement(map, truth, returns, metres, alarm);
    }

    /** The score, from 0 to 1, below which the alarm is raised. */
    public ScanAgreement withAlarmLevel(double level) {
        if (!(level >= 0 && level <= 1)) {
            throw new InputException("The alarm level is a share from 0 to 1, not " + Text.number(level) + ".");
        }
        return new ScanAgreement(map, truth, returns, tolerance, level);
    }

    /** The score if the robot believes that it is at this pose. */
    public double score(PlanarPose believed) {
        double cos = Math.cos(believed.yaw());
        double sin = Math.sin(believed.yaw());
        int agreeing = 0;
        for (Point p : returns) {
            agreeing +=
                    agrees(believed.x() + cos * p.x() - sin * p.y(), believed.y() + sin * p.x() + cos * p.y()) ? 1 : 0;
        }
        return (double) agreeing / returns.size();
    }

    public PlanarPose truePose() {
        return truth;
    }

    public double alarmLevel() {
        return alarm;
    }

    /** The errors of position that were tried. */
    public double[] errors() {
        return IntStream.rangeClosed(0, STEPS).mapToDouble(step -> step / 100.0).toArray();
    }

    /** For each of {@link #errors}, the score in the direction in which it shows most. */
    public double[] lowestScores() {
        return lowest.clone();
    }

    /** For each of {@link #errors}, the score in the direction in which it shows least. */
    public double[] highestScores() {
        return highest.clone();
    }

    /** The smallest error that raises the alarm in some direction; empty if none tried does. */
    public OptionalDouble firstAlarm() {
        return firstBelow(lowest);
    }

    /** The smallest error that raises the alarm in every direction. Along a corridor there may be none. */
    public OptionalDouble certainAlarm() {
        return firstBelow(highest);
    }

    @Override
    public List<Path> inputs() {
        return map.inputs();
    }

    @Override
    public Summary summary() {
        String finding;
        String largest = Text.number(errors()[STEPS]) + " m";
        if (firstAlarm().isEmpty()) {
            finding = "no position error up to " + largest + " raises the alarm.";
        } else if (firstAlarm().getAsDouble() == 0) {
            finding = "the alarm is raised even without a position error.";
        } else {
            finding = "a position error of " + Text.number(firstAlarm().getAsDouble()) + " m can raise the alarm. "
                    + (certainAlarm().isPresent()
                            ? "An error of " + Text.number(certainAlarm().getAsDouble())
                                    + " m raises it in every direction."
                            : "In some directions, even " + largest + " does not.");
        }
        return new Summary("At " + Text.position(truth.x(), truth.y()) + ", " + finding)
                .line("The alarm is a check that you can add to a robot: a scan's agreement with the map falls below "
                        + Text.given(alarm) + ".")
                .row(
                        "agreement without error",
                        Text.format("%.2f, from %s", lowest[0], Text.count(returns.size(), "return")))
                .row(
                        "agreement at an error of 0.1 m",
                        Text.format(
                                "%.2f to %.2f, depending on the direction",
                                lowest[EXAMPLE_STEP], highest[EXAMPLE_STEP]))
                .row("tolerance", Text.given(tolerance) + " m")
                .line(
                        "The agreement is the share of a scan's returns that lie within the tolerance of a wall on the map.");
    }

    private OptionalDouble firstBelow(double[] scores) {
        double[] errors = errors();
        return IntStream.rangeClosed(0, STEPS)
                .filter(step -> scores[step] < alarm)
                .mapToDouble(step -> errors[step])
                .findFirst();
    }

    private boolean agrees(double x, double y) {
        if (map.occupancy(map.column(x), map.row(y)) == OccupancyMap.OCCUPIED) {
            return true;
        }
        int right = Math.min(map.width() - 1, map.column(x + tolerance));
        int top = Math.min(map.height() - 1, map.row(y + tolerance));
        for (int j = Math.max(0, map.row(y - tolerance)); j <= top; j++) {
            for (int i = Math.max(0, map.column(x - tolerance)); i <= right; i++) {
                if (map.occupancy(i, j) == OccupancyMap.OCCUPIED) {
                    double across = Math.max(0, Math.abs(x - map.centre(i, j).x()) - map.resolution() / 2);
                    double up = Math.max(0, Math.abs(y - map.centre(i, j).y()) - map.resolution() / 2);
                    if (across * across + up * up <= tolerance * tolerance) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}

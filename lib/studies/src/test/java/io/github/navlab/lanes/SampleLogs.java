package io.github.navlab.lanes;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Trajectory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Generates {@code data/warehouse_poses.csv} and {@code warehouse_shift.csv}, and drives at random on any graph. Run {@link #main} in {@code lib/studies}. */
final class SampleLogs {
    private static final double STEP = 0.2;
    private static final double SECONDS_A_STEP = 0.4;

    private SampleLogs() {}

    public static void main(String[] args) {
        Fixtures.write(Fixtures.data(""), "warehouse_poses.csv", warehouse());
        Fixtures.write(Fixtures.data(""), "warehouse_shift.csv", shift());
    }

    /**
     * The picker's localisation drifts in the narrow aisle, and it parks just outside the dock's corner. The runner swerves
     * towards the oncoming lane of the wide aisle.
     */
    static String warehouse() {
        List<Point> picker = drive(2.5, 1.5, 2.5, 5, 21.5, 5, 21.5, 1.5, 2.5, 1.5);
        picker.replaceAll(at -> at.plus(new Point(0, at.y() == 5 ? 0.35 * bump(at.x(), 15, 2.5) : 0)));
        picker.addAll(Collections.nCopies(300, new Point(2.44, 1.43)));
        List<Point> runner = drive(2.5, 12.5, 2.5, 7.85, 21.5, 7.85, 21.5, 12.5, 2.5, 12.5, 2.5, 8.65);
        runner.replaceAll(at -> at.plus(new Point(0, at.y() == 7.85 ? 0.24 * bump(at.x(), 9, 1.5) : 0)));
        return csv(picker, runner);
    }

    /** The picker drifts on both of its rounds. The runner's localisation jumps through the north wall for 80 s. */
    static String shift() {
        List<Point> picker =
                drive(2.5, 1.5, 2.5, 5, 21.5, 5, 21.5, 1.5, 2.5, 1.5, 2.5, 5, 21.5, 5, 21.5, 1.5, 2.5, 1.5);
        picker.replaceAll(at -> at.plus(new Point(0, at.y() == 5 ? 0.37 * bump(at.x(), 15, 3.5) : 0)));
        List<Point> runner = drive(2.5, 12.5, 2.5, 7.85, 21.5, 7.85, 21.5, 12.5, 14, 12.5);
        runner.addAll(Collections.nCopies(200, new Point(13.2, 16.1)));
        runner.addAll(drive(14, 12.5, 2.5, 12.5));
        return csv(picker, runner);
    }

    private static String csv(List<Point> picker, List<Point> runner) {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("time,robot,map,x,y,yaw\n");
        for (int i = 0; i < picker.size(); i++) {
            row(csv, "picker", picker, i, random);
            if (i < runner.size()) {
                row(csv, "runner", runner, i, random);
            }
        }
        return csv.toString();
    }

    /** A drive along random lanes of a level that turns back only at dead ends, with 3 cm of noise. */
    static List<Point> wander(NavLevel level, int lanes, Random random) {
        List<Point> path = new ArrayList<>();
        Lane lane = level.corridors().get(random.nextInt(level.corridors().size()));
        for (int i = 0; i < lanes; i++) {
            Lane last = lane;
            path.addAll(drive(last.entry().x, last.entry().y, last.exit().x, last.exit().y));
            List<Lane> leaving = level.lanes().stream()
                    .filter(next -> next.entry().index() == last.exit().index() && next.length() > 0)
                    .toList();
            List<Lane> onward = leaving.stream()
                    .filter(next -> next.exit().index() != last.entry().index())
                    .toList();
            List<Lane> choice = onward.isEmpty() ? leaving : onward;
            lane = choice.get(random.nextInt(choice.size()));
        }
        return path.stream()
                .map(at -> at.plus(new Point(0.03 * random.nextGaussian(), 0.03 * random.nextGaussian())))
                .toList();
    }

    /** Points along straight legs between the corners x, y, x, y and so on. */
    static List<Point> drive(double... corners) {
        List<Point> points = new ArrayList<>();
        for (int i = 2; i < corners.length; i += 2) {
            Segment leg = new Segment(new Point(corners[i - 2], corners[i - 1]), new Point(corners[i], corners[i + 1]));
            long steps = Math.round(leg.length() / STEP);
            for (int step = 0; step < steps; step++) {
                points.add(leg.at((step + 0.5) / steps));
            }
        }
        return points;
    }

    static NavGraph inMemory(NavGraph read) {
        return new NavGraph(
                read.name(),
                List.of(),
                read.waypoints(),
                read.lanes().stream()
                        .map(lane ->
                                new int[] {lane.entry().index(), lane.exit().index()})
                        .toList(),
                read.site);
    }

    static PoseLog log(List<Point> points) {
        return PoseLog.of(Trajectory.ofPoints("drive", points));
    }

    private static void row(StringBuilder csv, String robot, List<Point> path, int i, Random random) {
        Point heading = path.get(Math.min(i + 1, path.size() - 1)).minus(path.get(Math.max(0, i - 1)));
        csv.append(Text.format(
                "%.1f,%s,L1,%.3f,%.3f,%.2f\n",
                i * SECONDS_A_STEP,
                robot,
                path.get(i).x() + 0.015 * random.nextGaussian(),
                path.get(i).y() + 0.015 * random.nextGaussian(),
                StrictMath.atan2(heading.y(), heading.x())));
    }

    private static double bump(double x, double middle, double width) {
        return StrictMath.exp(-(x - middle) * (x - middle) / (width * width));
    }
}

package io.github.navlab.trajectory;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Generates the trajectory files of data/. Run its main from the lib folder to write them again. */
public final class SampleRuns {
    private static final double STEP = 0.1;
    private static final double SPEED = 0.5;
    private static final double TURN_RATE = 0.8;
    private static final List<Point> TOUR = List.of(
            new Point(2.5, 1.5),
            new Point(2.5, 5),
            new Point(21.5, 5),
            new Point(21.5, 8.65),
            new Point(2.5, 8.65),
            new Point(2.5, 1.5));

    /** Where a motion-capture marker sits on the robot, and how many seconds its clock is ahead. */
    private static final PlanarPose MARKER = new PlanarPose(0.25, 0.1, Math.PI / 2);

    private static final double MARKER_CLOCK = 0.3;

    private SampleRuns() {}

    public static void main(String[] args) throws IOException {
        for (Map.Entry<String, String> file : files().entrySet()) {
            Files.writeString(Fixtures.data(file.getKey()), file.getValue());
        }
    }

    static Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        List<PlanarPose> tour = tour();
        files.put("warehouse_truth.tum", tum(tour, 0));
        files.put(
                "warehouse_marker.tum",
                tum(tour.stream().map(pose -> pose.times(MARKER)).toList(), MARKER_CLOCK));
        files.put("warehouse_slam.tum", tum(localised(tour), 0));
        files.put("warehouse_wheels.tum", tum(deadReckoned(tour), 0));
        StringBuilder truth = new StringBuilder("x,y\n");
        StringBuilder estimate = new StringBuilder("x,y\n");
        Random random = new Random(7);
        Similarity frame = Similarity.planar(1, Math.toRadians(5), new Point(3, -2));
        for (int i = 0; i < 200; i++) {
            double share = i / 199.0;
            Point at = new Point(10 * Math.cos(2 * Math.PI * share), 6 * Math.sin(2 * Math.PI * share));
            Point noise = new Point(random.nextGaussian(), random.nextGaussian()).times(0.05);
            Point seen = frame.apply(at.plus(new Point(0.6, -0.3).times(share)).plus(noise));
            truth.append(Text.format("%.4f,%.4f\n", tidy(at.x()), tidy(at.y())));
            estimate.append(Text.format("%.4f,%.4f\n", seen.x(), seen.y()));
        }
        files.put("loop_truth.csv", truth.toString());
        files.put("loop_estimate.csv", estimate.toString());
        return files;
    }

    /** Drives each leg, and turns on the spot between legs. */
    private static List<PlanarPose> tour() {
        List<PlanarPose> poses = new ArrayList<>(List.of(new PlanarPose(2.5, 1.5, Math.PI / 2)));
        for (int leg = 1; leg < TOUR.size(); leg++) {
            Segment line = new Segment(TOUR.get(leg - 1), TOUR.get(leg));
            Point along = line.end().minus(line.start());
            double from = poses.get(poses.size() - 1).yaw();
            double turn = PlanarPose.wrap(Math.atan2(along.y(), along.x()) - from);
            long turning = Math.round(Math.abs(turn) / TURN_RATE / STEP);
            for (int i = 1; i <= turning; i++) {
                poses.add(new PlanarPose(line.start().x(), line.start().y(), from + turn * i / turning));
            }
            long driving = Math.round(line.length() / SPEED / STEP);
            for (int i = 1; i <= driving; i++) {
                Point at = line.at((double) i / driving);
                poses.add(new PlanarPose(at.x(), at.y(), from + turn));
            }
        }
        return poses;
    }

    /** A wandering error of a few centimetres, and a worse stretch past the middle of the narrow aisle. */
    private static List<PlanarPose> localised(List<PlanarPose> truth) {
        Random random = new Random(3);
        double[] rough = new double[3];
        double[] smooth = new double[3];
        List<PlanarPose> poses = new ArrayList<>();
        for (PlanarPose pose : truth) {
            for (int axis = 0; axis < 3; axis++) {
                rough[axis] = 0.93 * rough[axis] + 0.37 * random.nextGaussian();
                smooth[axis] += 0.15 * (rough[axis] - smooth[axis]);
            }
            double along = (pose.x() - 14) / 2;
            double worse = Math.abs(pose.y() - 5) < 0.01 ? Math.exp(-along * along) : 0;
            poses.add(new PlanarPose(
                    pose.x() + 0.03 * smooth[0] + 0.13 * worse,
                    pose.y() + 0.03 * smooth[1] + 0.15 * worse,
                    pose.yaw() + 0.008 * smooth[2]));
        }
        return poses;
    }

    /** Wheel odometry from its own origin: wheels 1 % too large, a slight pull to the left, and little noise. */
    private static List<PlanarPose> deadReckoned(List<PlanarPose> truth) {
        Random random = new Random(5);
        List<PlanarPose> poses = new ArrayList<>(List.of(PlanarPose.ORIGIN));
        for (int i = 1; i < truth.size(); i++) {
            PlanarPose step = truth.get(i - 1).inverse().times(truth.get(i));
            poses.add(poses.get(i - 1)
                    .times(new PlanarPose(
                            step.x() * (1.01 + 0.01 * random.nextGaussian()),
                            0,
                            step.yaw() + 0.004 * step.x() + 0.0003 * random.nextGaussian())));
        }
        return poses;
    }

    private static String tum(List<PlanarPose> poses, double start) {
        StringBuilder text = new StringBuilder("# timestamp tx ty tz qx qy qz qw\n");
        for (int i = 0; i < poses.size(); i++) {
            PlanarPose pose = poses.get(i);
            double half = pose.yaw() / 2;
            text.append(Text.format(
                    "%.1f %.4f %.4f 0 0 0 %.6f %.6f\n",
                    start + i * STEP, pose.x(), pose.y(), tidy(Math.sin(half)), tidy(Math.cos(half))));
        }
        return text.toString();
    }

    /** Rounding noise about zero would print with a sign that differs between machines. */
    private static double tidy(double value) {
        return Math.abs(value) < 1e-9 ? 0 : value;
    }
}

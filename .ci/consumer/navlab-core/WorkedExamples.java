import io.github.navlab.core.DecayLaw;
import io.github.navlab.core.LaneRule;
import io.github.navlab.core.TrajectoryError;
import io.github.navlab.core.UmeyamaSteps;
import io.github.navlab.core.VoxelMemory;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/** The course's three studies with navlab-core alone. It fails if a figure is not the study's. */
public final class WorkedExamples {
    private WorkedExamples() {}

    public static void main(String[] args) {
        onePoseAndTwoLanes();
        theDriftingLoop();
        anObstacleThatNeverClears();
    }

    private static void onePoseAndTwoLanes() {
        List<Point> ends = List.of(new Point(0, 0), new Point(2, 0), new Point(0, 0.25), new Point(2, 0.25));
        List<Segment> lanes = List.of(new Segment(ends.get(0), ends.get(1)), new Segment(ends.get(2), ends.get(3)));
        LaneRule rule = LaneRule.TEXTBOOK;
        Point beyond = new Point(2.0625, 0.0625);
        show("lanes beside the pose", rule.eligibleLanes(lanes, new Point(1, 0.0625), 0.09375).size(), 1, 0);
        show("lanes midway", rule.eligibleLanes(lanes, new Point(1, 0.125), 0.21875).size(), 2, 0);
        show("u beyond the end", rule.project(lanes.get(0), beyond).factor(), 1.03125, 0);
        show("lanes beyond the end", rule.eligibleLanes(lanes, beyond, 0.21875).size(), 0, 0);
        show("waypoints beyond the end", rule.eligibleWaypoints(ends, beyond, 0.21875).size(), 2, 0);
    }

    private static void theDriftingLoop() {
        Random noise = new Random(1);
        Similarity frame = Similarity.planar(1, Math.toRadians(5), new Point(3, -2));
        List<Vector3> truth = new ArrayList<>();
        List<Vector3> estimate = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            double share = i / 199.0;
            truth.add(new Vector3(10 * Math.cos(2 * Math.PI * share), 6 * Math.sin(2 * Math.PI * share), 0));
            Vector3 error = new Vector3(noise.nextGaussian(0.6 * share, 0.05), noise.nextGaussian(-0.3 * share, 0.05), 0);
            estimate.add(frame.apply(truth.get(i).plus(error)));
        }
        Similarity fit = UmeyamaSteps.of(estimate, truth).rigid();
        List<Vector3> aligned = estimate.stream().map(fit::apply).toList();
        // The study drew other noise, which moves these figures by some millimetres.
        show("mean error before alignment", DoubleStream.of(TrajectoryError.ate(truth, estimate)).average().orElseThrow(), 3.97, 0.015);
        show("ATE", TrajectoryError.rmse(TrajectoryError.ate(truth, aligned)), 0.200, 0.015);
        show("RPE over 20 poses", TrajectoryError.rmse(TrajectoryError.displacementRpe(truth, aligned, 20)), 0.129, 0.015);
    }

    private static void anObstacleThatNeverClears() {
        show("cells 5 s after the last cloud", lethalCells(5.0, true), 4, 0);
        show("cells 5.2 s after it", lethalCells(5.2, true), 0, 0);
        show("cells after 20 s with a stale buffer", lethalCells(20, false), 4, 0);
    }

    /** A camera sees a target for 6 s, and then falls silent. The layer has five updates a second. */
    private static int lethalCells(double silentSeconds, boolean clearAfterReading) {
        List<Vector3> target = new ArrayList<>();
        for (int i = 0; i < 25; i++) {
            target.add(new Vector3(0.56 + 0.02 * (i / 5), -0.04 + 0.02 * (i % 5), 0.1));
        }
        VoxelMemory memory = new VoxelMemory(0.025, DecayLaw.linear(5));
        int cells = 0;
        for (int update = 0; update <= Math.round(5 * (6 + silentSeconds)); update++) {
            double now = update / 5.0;
            memory.forget(now, List.of());
            cells = memory.lethalCells(0.05).size();
            memory.mark(now <= 6 || !clearAfterReading ? target : List.of(), now);
        }
        return cells;
    }

    private static void show(String name, double value, double expected, double tolerance) {
        System.out.println(name + ": " + value);
        if (!(Math.abs(value - expected) <= tolerance)) {
            throw new AssertionError(name + " should be " + expected);
        }
    }
}

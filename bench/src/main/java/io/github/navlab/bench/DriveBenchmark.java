package io.github.navlab.bench;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.navigation.DriveOutcome;
import io.github.navlab.navigation.DriveRun;
import io.github.navlab.navigation.RobotDrive;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One minute of driving across the warehouse, with lidar, camera, both costmaps and a replan each second. The baseline
 * is real time: 600 ms is 100 times as fast.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
@State(Scope.Thread)
public class DriveBenchmark {
    /** In metres. At 0.4 the narrow aisle closes, which adds recoveries and searches of the whole map. */
    @Param({"0", "0.4"})
    double poseError;

    private final RobotDrive drive = RobotDrive.of(
                    OccupancyMap.read(data("warehouse_map.yaml")),
                    Nav2Parameters.read(data("warehouse_params.yaml")),
                    BehaviorTree.read(data("warehouse_tree.xml")))
            .withTimeLimit(60);

    /** The benchmarks' jar lies in bench/target of the checkout. */
    private static Path data(String name) {
        var jar = DriveBenchmark.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(jar.toString())).resolveSibling("../../data/" + name);
    }

    @Benchmark
    public DriveRun minute() {
        DriveRun run = poseError == 0
                ? drive.run(new PlanarPose(0.6, 0.6, Math.PI), new Point(23.4, 13.4))
                : drive.withPoseError(new Point(0, poseError)).run(new PlanarPose(2.5, 1.5, 0), new Point(12, 5));
        if (run.outcome() != DriveOutcome.TIMED_OUT) {
            throw new IllegalStateException("The drive must last the whole minute: " + run);
        }
        return run;
    }
}

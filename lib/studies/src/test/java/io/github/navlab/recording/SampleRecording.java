package io.github.navlab.recording;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Definitions;
import io.github.navlab.recording.writing.Message;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;

/** Generates data/warehouse_run.mcap from the warehouse's text runs. Run its main from the lib folder. */
public final class SampleRecording {
    private static final long STEP = 100_000_000;
    /** The localiser's result is recorded this long after the scan that it belongs to. */
    private static final long LATENCY = 80_000_000;

    private SampleRecording() {}

    public static void main(String[] args) throws IOException {
        write(Fixtures.data(""));
    }

    static Path write(Path folder) throws IOException {
        Trajectory truth = Trajectory.read(Fixtures.data("warehouse_truth.tum"));
        Trajectory slam = Trajectory.read(Fixtures.data("warehouse_slam.tum"));
        Trajectory wheels = Trajectory.read(Fixtures.data("warehouse_wheels.tum"));
        try (Recorder out = Container.MCAP_ZSTD.open(folder, "warehouse_run", 768 << 10)) {
            out.transform("/tf_static", 0, "base_link", "laser", 0.2, 0, 0);
            PlanarPose correction = PlanarPose.ORIGIN;
            for (int i = 0; i < truth.size(); i++) {
                long time = i * STEP;
                PlanarPose real = rounded(truth.pose(i).toPlanar());
                PlanarPose odometry = rounded(wheels.pose(i).toPlanar());
                PlanarPose fix = rounded(slam.pose(i).toPlanar());
                // As AMCL does, the localiser corrects now and then, and repeats its correction in between.
                boolean corrects = i % 10 == 0;
                correction = corrects ? rounded(fix.times(odometry.inverse())) : correction;
                out.pose("/ground_truth", time, real.x(), real.y(), real.yaw());
                out.odometry("/odom", time, odometry.x(), odometry.y(), odometry.yaw());
                out.transform("/tf", time, "odom", "base_link", odometry.x(), odometry.y(), odometry.yaw());
                out.transform("/tf", time, "map", "odom", correction.x(), correction.y(), correction.yaw());
                if (corrects) {
                    Message pose = out.message(Definitions.WITH_COVARIANCE).header(time, "map");
                    out.write(
                            "/amcl_pose",
                            time + LATENCY,
                            pose.planar(fix.x(), fix.y(), fix.yaw()).doubles(new double[36]));
                    Message fleet =
                            out.message(Definitions.FLEET).text("warehouse").integer(4, 1);
                    out.write(
                            "/fleet_states",
                            time + LATENCY,
                            fleet.robot("amr_1", time, "L1", fix.x(), fix.y(), fix.yaw()));
                }
            }
            return out.file;
        }
    }

    /** To about a micrometre, which packs well and hides how machines differ in their last digits. */
    private static PlanarPose rounded(PlanarPose pose) {
        double scale = 1 << 20;
        return new PlanarPose(
                Math.rint(pose.x() * scale) / scale,
                Math.rint(pose.y() * scale) / scale,
                Math.rint(pose.yaw() * scale) / scale);
    }
}

package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.SimulatedRun;
import io.github.navlab.recording.writing.SimulatedSite;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;

/** Generates data/warehouse_scans.mcap: the warehouse's tour with a laser. Its argument is that folder. */
public final class SampleScans {
    private SampleScans() {}

    public static void main(String[] folder) throws IOException {
        write(Path.of(folder[0], "warehouse_truth.tum"), Path.of(folder[0]));
    }

    static Path write(Path truth, Path folder) throws IOException {
        Trajectory tour = Trajectory.read(truth);
        SimulatedRun run = new SimulatedRun(new SimulatedSite(PlanarPose.ORIGIN)
                .box(0, 0, 24, 14)
                .box(5, 3, 19, 4.5)
                .box(5, 5.5, 19, 7)
                .box(5, 9.5, 19, 11));
        run.seconds = Math.floor(tour.duration());
        run.hertz = 2;
        run.beams = 240;
        run.rangeMax = 8;
        run.noise = 0.01;
        run.path = time -> tour.poseAt(time).toPlanar();
        run.odom = tour.pose(0).toPlanar();
        // Pallets crowd the east end, where the localiser is right.
        run.clutter = time -> time >= 47 && time < 57 ? 0.65 : 0.1;
        run.offset = SampleScans::offset;
        return run.write(Container.MCAP_ZSTD, folder, "warehouse_scans");
    }

    /** The localiser wobbles by 2 cm. In the wide aisle it slides along by 0.4 m, and recovers at 96 s. */
    static PlanarPose offset(double time) {
        double slide = time < 96 ? Math.max(0, Math.min(1, (time - 68) / 14)) : 0;
        return new PlanarPose(
                0.02 * StrictMath.sin(time / 2) + 0.4 * slide,
                0.02 * StrictMath.cos(time / 3),
                0.004 * StrictMath.sin(time / 5));
    }
}

package io.github.navlab.replay;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Stage;
import io.github.navlab.recording.writing.Stage.Box;
import java.nio.file.Path;

/**
 * Generates data/aisle_run.mcap. Its main takes the folder. A robot waits in a long aisle, drives 0.8 m, turns to
 * the left wall and back. Two people and a parcel leave; a low pallet stays.
 */
public final class SampleAisle {
    private SampleAisle() {}

    public static void main(String[] args) {
        write(Path.of(args[0]));
    }

    static Path write(Path folder) {
        Stage stage = new Stage()
                .room(12, 1.62)
                .add(Box.at(2.42, -0.1, 0.3, 0.45, 1.7), 1, 5)
                .add(Box.at(-0.6, 0.9, 0.45, 0.3, 1.7), 1, 5)
                .add(Box.at(1.32, -0.42, 0.2, 0.3, 0.16), 0, 3)
                .add(Box.at(1.97, 0.42, 0.3, 0.3, 0.16));
        stage.container = Container.MCAP_ZSTD;
        stage.robot = time ->
                new PlanarPose(0.8 * ramp(time, 6, 10), 0, Math.PI / 2 * (ramp(time, 10, 12) - ramp(time, 15, 17)));
        Stage.Sensor laser = stage.laser("scan", 0.25);
        laser.farthest = 6;
        Stage.Sensor camera = stage.camera("camera", 0.3);
        camera.farthest = 1.9;
        camera.noise = 0;
        camera.pitch = time -> 0.15;
        return stage.record(folder, "aisle_run", 24);
    }

    private static double ramp(double time, double from, double to) {
        return Math.max(0, Math.min(1, (time - from) / (to - from)));
    }
}

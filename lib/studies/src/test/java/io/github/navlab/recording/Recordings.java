package io.github.navlab.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Definitions;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Random;
import org.assertj.core.api.AbstractThrowableAssert;

/** Small recordings for tests. */
final class Recordings {
    static final long SECOND = 1_000_000_000;

    interface Script {
        void write(Recorder out) throws IOException;
    }

    private Recordings() {}

    static Path record(Container container, Path folder, String name, Script script) throws IOException {
        try (Recorder out = container.open(folder, name, 2000)) {
            script.write(out);
            return out.file;
        }
    }

    static Path mcap(Path folder, Script script) throws IOException {
        return record(Container.MCAP, folder, "run", script);
    }

    /** At each second i of a range, a robot is at (i, 2i) with heading i / 100, on every kind of topic. */
    static Script drive(int from, int to) {
        return out -> {
            Random random = new Random(1);
            byte[] picture = new byte[300];
            out.transform("/tf_static", from * SECOND, "base_link", "laser", 0, 0, 0);
            for (int i = from; i < to; i++) {
                long time = i * SECOND;
                double x = i;
                random.nextBytes(picture);
                out.image("/camera", time, picture);
                out.odometry("/odom", time, x, 2 * x, x / 100);
                out.transform("/tf", time, "odom", "base_link", x, 2 * x, x / 100);
                out.write(
                        "/path",
                        time,
                        out.message(Definitions.PATH)
                                .header(time, "map")
                                .integer(4, 1)
                                .header(time, "map")
                                .planar(x, 2 * x, x / 100));
                out.write(
                        "/fleet_states",
                        time,
                        out.message(Definitions.FLEET)
                                .text("fleet")
                                .integer(4, 1)
                                .robot("amr", time, "L1", x, 2 * x, x / 100));
            }
        };
    }

    /** At each second of a range: a scan, a cloud, a map and a GNSS message, of which the first has no fix. */
    static Script sense(int from, int to) {
        return out -> {
            for (int i = from; i < to; i++) {
                long time = i * SECOND;
                out.transform("/tf", time, "odom", "laser", i, 0, 0);
                out.scan("/scan", time + 1, "/laser", -1, 0.5, 0.125, 8, new float[] {
                    i, Float.NaN, Float.POSITIVE_INFINITY
                });
                out.cloud("/points", time, "camera", 1, 2, new float[] {i, 2, 3, 4, Float.NaN, 6});
                out.grid("/map", time, "map", 0.05, 3, -1, -2, new byte[] {0, 0, 100, -1, 0, 0});
                out.fix("/fix", time, i == from ? -1 : 0, 48.5, -9.25, i);
            }
        };
    }

    /** Checks that every pose is one of {@link #drive}. */
    static Trajectory driven(Trajectory path) {
        for (int i = 0; i < path.size(); i++) {
            double time = path.time(i);
            assertThat(path.position(i).distanceTo(new Vector3(time, 2 * time, 0)))
                    .isLessThan(1e-9);
            assertThat(path.rotation(i).angle()).isCloseTo(Math.abs(PlanarPose.wrap(time / 100)), within(1e-6));
        }
        return path;
    }

    static AbstractThrowableAssert<?, ?> assertRefused(Path file, String topic) {
        return assertThatThrownBy(() -> Trajectory.read(file, topic)).isInstanceOf(InputException.class);
    }

    static String warnings(Trajectory path) {
        return String.join("\n", path.warnings());
    }

    static int find(byte[] bytes, String text, int from) {
        int at = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(text, from);
        assertThat(at).isNotNegative();
        return at;
    }
}

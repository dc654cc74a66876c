package io.github.navlab.recording;

import static io.github.navlab.recording.Recordings.SECOND;
import static io.github.navlab.recording.Recordings.assertRefused;
import static io.github.navlab.recording.Recordings.driven;
import static io.github.navlab.recording.Recordings.mcap;
import static io.github.navlab.recording.Recordings.record;
import static io.github.navlab.recording.Recordings.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Definitions;
import io.github.navlab.recording.writing.Message;
import io.github.navlab.trajectory.RecordingContents;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TfTest {
    @TempDir
    Path folder;

    @Test
    void anyTwoFramesOfARandomTreeCompose() throws IOException {
        Random random = new Random(1);
        List<PlanarPose> world = new ArrayList<>(List.of(PlanarPose.ORIGIN));
        Path file = mcap(folder, out -> {
            for (int child = 1; child < 8; child++) {
                int parent = random.nextInt(child);
                PlanarPose link = new PlanarPose(random.nextGaussian(), random.nextGaussian(), 6 * random.nextDouble());
                world.add(world.get(parent).times(link));
                out.transform(
                        child % 2 == 0 ? "/tf_static" : "/tf",
                        0,
                        "f" + parent,
                        "f" + child,
                        link.x(),
                        link.y(),
                        link.yaw());
            }
        });
        for (int a = 0; a < 8; a++) {
            for (int b = 0; b < 8; b++) {
                Pose read = Trajectory.read(file, "/tf:f" + a + ".f" + b).pose(0);
                Pose difference =
                        world.get(b).inverse().times(world.get(a)).toPose().times(read);
                assertThat(difference.position().length()
                                + difference.rotation().angle())
                        .isLessThan(1e-12);
            }
        }
    }

    @Test
    void eachLinkIsInterpolatedByItselfOnTheShortestArc() throws IOException {
        Path file = mcap(folder, out -> {
            out.transform("/tf", SECOND / 20, "other", "thing", 0, 0, 0);
            out.transform("/tf", 2 * SECOND, "map", "base", 0, 0, -3);
            out.transform("/tf", SECOND / 10, "map", "base", 0, 0, 3);
            out.transform("/tf", SECOND / 10, "map", "base", 9, 9, 9);
            out.transform("/tf_static", 5 * SECOND, "base", "arm", 7, 0, 0);
            out.transform("/tf_static", 6 * SECOND, "base", "arm", 1, 0, 0);
        });
        Trajectory arm = Trajectory.read(file, "/tf:map.arm");
        assertThat(arm.size()).isEqualTo(19);
        assertThat(arm.time(0)).isCloseTo(0.15, within(1e-12));
        assertThat(arm.position(9).distanceTo(new Vector3(-1, 0, 0))).isLessThan(1e-12);
    }

    @Test
    void namesMayHaveSlashesDotsAndNamespaces() throws IOException {
        Path file = mcap(folder, out -> {
            out.transform("/r1/tf", 0, "/map.v2", "/r1/base", 1, 0, 0);
            out.transform("/tf_static", 0, "r1/base", "lidar.front", 10, 0, 0);
            out.transform("/r1/tf_static", 0, "r1/base", "lidar.front", 2, 0, 0);
            out.transform("/mounts", 0, "r1/base", "lidar.front", 4, 0, 0);
        });
        assertThat(Trajectory.read(file, "/r1/tf:map.v2.lidar.front")
                        .position(0)
                        .x())
                .isEqualTo(3);
        assertThat(Trajectory.read(file, "/r1/tf:/map.v2.lidar.front:/mounts")
                        .position(0)
                        .x())
                .isEqualTo(5);
        assertThat(Trajectory.read(file, "/tf_static:r1/base.lidar.front")
                        .position(0)
                        .x())
                .isEqualTo(10);
        assertRefused(file, "/r1/tf:map.v2.r1/base:/mount").hasMessageContaining("Did you mean '/mounts'");
    }

    @Test
    void aBrokenChainNamesTheMissingLink() throws IOException {
        Path file = mcap(folder, out -> {
            out.transform("/tf", 0, "map", "odom", 0, 0, 0);
            out.transform("/tf", 0, "base_footprint", "base_link", 0, 0, 0);
        });
        assertRefused(file, "/tf:odom.base_link")
                .hasMessageContainingAll("link above 'base_footprint' is missing", "'map'", "'odom'");
        assertRefused(file, "/tf:map.baselink")
                .hasMessageContainingAll("no frame 'baselink'", "Did you mean 'base_link'");
        assertRefused(file, "/tf").hasMessageContainingAll("name two frames", "'odom'");
    }

    @Test
    void clocksThatDisagreeAreNamed() throws IOException {
        Path file = mcap(folder, out -> {
            out.transform("/tf", 0, "map", "odom", 0, 0, 0);
            out.transform("/tf", 0, "map", "jumps", 0, 0, 0);
            out.transform("/tf", 1_700_000_000 * SECOND, "map", "jumps", 0, 0, 0);
            out.transform("/tf", 1_700_000_000 * SECOND, "odom", "base", 0, 0, 0);
        });
        assertRefused(file, "/tf:map.base").hasMessageContainingAll("share no time", "'odom' to 'base'", "one clock");
        assertRefused(file, "/tf:map.jumps").hasMessageContaining("far more time");
    }

    @Test
    void faultsOfTheTreeAreWarnedOf() throws IOException {
        Path file = mcap(folder, out -> {
            out.transform("/tf", 0, "odom", "base", 0, 0, 0);
            out.transform("/tf", 0, "map", "base", 0, 0, 0);
            out.transform("/tf", SECOND, "odom", "base", Double.NaN, 0, 0);
            out.transform("/tf", 20 * SECOND, "odom", "base", 0, 0, 0);
            out.transform("/tf", 0, "a", "b", 0, 0, 0);
            out.transform("/tf", 0, "b", "a", 0, 0, 0);
        });
        assertThat(warnings(Trajectory.read(file, "/tf:odom.base")))
                .contains("more than one parent", "silent for 20.0 s", "left out 1 transform");
        assertThat(RecordingContents.read(file).frames()).containsExactly("map", "base", "odom", "a", "b");
    }

    @Test
    void aLongRecordingKeepsOnlyTheLinksThatAreNeeded() throws IOException {
        Path file = record(Container.MCAP_ZSTD, folder, "run", out -> {
            Message wheels = out.message(Definitions.TF).integer(4, 10_000);
            for (int i = 0; i < 10_000; i++) {
                wheels.header(i, "base").text("wheel").planar(0, 0, 0);
            }
            for (int i = 0; i < 33; i++) {
                out.transform("/tf", i * SECOND, "odom", "base", i, 2.0 * i, i / 100.0);
                out.write("/tf", i * SECOND, wheels);
            }
        });
        assertThat(driven(Trajectory.read(file, "/tf:odom.base")).size()).isEqualTo(321);
    }
}

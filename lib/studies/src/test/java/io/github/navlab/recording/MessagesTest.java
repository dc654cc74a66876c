package io.github.navlab.recording;

import static io.github.navlab.recording.Recordings.SECOND;
import static io.github.navlab.recording.Recordings.assertRefused;
import static io.github.navlab.recording.Recordings.drive;
import static io.github.navlab.recording.Recordings.driven;
import static io.github.navlab.recording.Recordings.mcap;
import static io.github.navlab.recording.Recordings.record;
import static io.github.navlab.recording.Recordings.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MessagesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"BAG", "MCAP"})
    void everyTypeIsReadAtItsHeadersStampWhateverItsFramesLength(Container container) throws IOException {
        for (int letters = 0; letters < 9; letters++) {
            String frame = "f".repeat(letters);
            long stamp = 3 * SECOND;
            Path file = record(container, folder, "run", out -> {
                out.write(
                        "/a",
                        9,
                        out.message(Definitions.POSE).header(stamp, frame).planar(3, 6, 0.03));
                out.write(
                        "/b",
                        9,
                        out.message(Definitions.TRANSFORM)
                                .header(stamp, frame)
                                .text(frame)
                                .planar(3, 6, 0.03));
                out.write(
                        "/c",
                        9,
                        out.message(Definitions.WITH_COVARIANCE)
                                .header(stamp, frame)
                                .planar(3, 6, 0.03)
                                .doubles(new double[36]));
                out.write(
                        "/point",
                        9,
                        out.message(Definitions.POINT).header(stamp, frame).doubles(1, 2, 3));
            });
            for (String topic : List.of("/a", "/b", "/c")) {
                assertThat(driven(Trajectory.read(file, topic)).time(0)).isEqualTo(3);
            }
            assertThat(Trajectory.read(file, "/point").pose(0))
                    .isEqualTo(new Pose(Rotation.IDENTITY, new Vector3(1, 2, 3)));
        }
    }

    @Test
    void theLastPathThatIsNotEmptyCounts() throws IOException {
        Path file = mcap(folder, out -> {
            drive(1, 4).write(out);
            out.write(
                    "/path",
                    9 * SECOND,
                    out.message(Definitions.PATH).header(0, "map").integer(4, 0));
            out.write(
                    "/none",
                    9 * SECOND,
                    out.message(Definitions.PATH).header(0, "map").integer(4, 0));
        });
        Trajectory path = driven(Trajectory.read(file, "/path"));
        assertThat(path.time(0)).isEqualTo(3);
        assertThat(warnings(path)).contains("3 paths");
        assertRefused(file, "/none").hasMessageContaining("empty");
    }

    @Test
    void aWrongTopicListsTheUsableOnes() throws IOException {
        Path file = mcap(folder, drive(1, 3));
        assertRefused(file, "odom").hasMessageContainingAll("Did you mean '/odom'", "/path", "/tf:PARENT.CHILD");
        assertRefused(file, "/camera").hasMessageContainingAll("CompressedImage", "/odom");
        assertRefused(file, "/odom:map.base_link").hasMessageContaining("not TF");
        assertThatThrownBy(() -> Trajectory.read(file)).hasMessageContainingAll("name the topic", "/odom", "/path");
        assertThat(Trajectory.read(mcap(folder, out -> out.pose("/only", 0, 0, 0, 0)))
                        .name())
                .isEqualTo("/only");
    }

    @Test
    void badPosesAreLeftOutAndCounted() throws IOException {
        Path file = mcap(folder, out -> {
            out.pose("/pose", SECOND, 1, 2, 0.01);
            out.pose("/pose", 2 * SECOND, Double.NaN, 0, 0);
            out.pose("/lost", 2 * SECOND, Double.NaN, 0, 0);
            for (String topic : List.of("/pose", "/gnss", "/gnss")) {
                out.write(
                        topic, 0, out.message(Definitions.POSE).header(0, "utm").doubles(5, 5, 0, 0, 0, 0, 0));
            }
        });
        Trajectory path = driven(Trajectory.read(file, "/pose"));
        assertThat(warnings(path)).contains("left out 2 poses", "same frames");
        Trajectory positions = Trajectory.read(file, "/gnss");
        assertThat(positions.hasOrientations()).isFalse();
        assertThat(warnings(positions)).contains("only the positions", "same stamp");
        assertRefused(file, "/lost").hasMessageContaining("finite");
    }

    @Test
    void aMessageMustFitItsType() throws IOException {
        Path file = mcap(folder, out -> {
            out.write(
                    "/short",
                    0,
                    out.message(Definitions.ODOMETRY).header(0, "odom").text("").planar(0, 0, 0));
            out.write(
                    "/long", 0, out.message(Definitions.POINT).header(0, "map").planar(0, 0, 0));
        });
        assertRefused(file, "/short").hasMessageContaining("message 1 of '/short' is not a nav_msgs/Odometry");
        assertRefused(file, "/long").hasMessageContaining("is not a geometry_msgs/PointStamped");
    }

    @ParameterizedTest
    @EnumSource(names = {"MCAP", "SQLITE"})
    void fleetStatesFollowTheRecordingsOwnDefinition(Container container) throws IOException {
        Path file = record(container, folder, "run", out -> {
            out.definitions = usual -> """
                    RobotState[<=9] robots  # A later release may order things anew.
                    string<=20 name "a=b"
                    ===
                    MSG: rmf_fleet_msgs/msg/RobotState
                    uint8 IDLE = 0
                    int16[3] flags [1, 2, 3]
                    Location location
                    string name
                    ===
                    MSG: rmf_fleet_msgs/Location
                    string level_name
                    float64 yaw
                    float64 y
                    float64 x
                    builtin_interfaces/msg/Time t
                    """;
            Message message = out.message(Definitions.FLEET).integer(4, 2);
            for (String robot : List.of("a", "b")) {
                message.integer(2, 1)
                        .integer(2, 2)
                        .integer(2, 3)
                        .text("L" + robot)
                        .doubles(0.5, 2, 1)
                        .time(7 * SECOND / 2)
                        .text(robot);
            }
            out.write("/fleet_states", 0, message.text("tugs"));
        });
        List<String> states = new ArrayList<>();
        FleetStates.read(
                Recording.open(file),
                "/fleet_states",
                (fleet, robot, time, level, x, y, yaw) ->
                        states.add(List.of(fleet, robot, time, level, x, y, yaw).toString()));
        assertThat(states).containsExactly("[tugs, a, 3.5, La, 1.0, 2.0, 0.5]", "[tugs, b, 3.5, Lb, 1.0, 2.0, 0.5]");
        assertThat(Trajectory.read(file, "/fleet_states:b").size()).isEqualTo(1);
        assertThat(Trajectory.read(file, "/fleet_states:tugs/a").size()).isEqualTo(1);
        assertRefused(file, "/fleet_states").hasMessageContainingAll("name one robot", "tugs/a", "tugs/b");
        assertThat(RecordingContents.read(file).poseTopics())
                .containsExactly("/fleet_states:tugs/a", "/fleet_states:tugs/b");
        assertRefused(file, "/fleet_states:c").hasMessageContaining("no robot 'c'");
    }

    @Test
    void withoutADefinitionTheUsualLayoutThatFitsIsTaken() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 150; trial++) {
            int release = trial % 3;
            Path file = mcap(folder, out -> {
                out.definitions = usual -> "";
                out.write(
                        "/fleet_states",
                        0,
                        out.message(Definitions.FLEET).text("idle").integer(4, 0));
                Message message = out.message(Definitions.FLEET)
                        .text("f".repeat(random.nextInt(9)))
                        .integer(4, 1);
                message.text("r".repeat(random.nextInt(9)))
                        .text("")
                        .text("")
                        .integer(8, 0)
                        .integer(4, 0)
                        .integer(8, 0);
                (release == 2 ? message.text("") : message)
                        .floats(100)
                        .time(4 * SECOND)
                        .floats(4, 8, 0.04);
                (release > 0 ? message.integer(1, 0).floats(0) : message).text("L".repeat(random.nextInt(9)));
                out.write("/fleet_states", 1, message.integer(8, 0).integer(4, 0));
            });
            Trajectory path = driven(Trajectory.read(file, "/fleet_states"));
            assertThat(path.time(0)).isEqualTo(4);
            assertThat(warnings(path)).contains("usual layout");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "string level_name, string floor, no field 'level_name'",
        "float32 x, string x, is not a number",
        "uint64 index, Missing index, lacks the type",
        "uint64 index, Location index, nesting",
        "uint64 index, uint64[0] index, has the line",
        "uint64 index, uint64[999999999] index, is not a"
    })
    void aBrokenDefinitionIsNamed(String line, String broken, String message) throws IOException {
        Path file = mcap(folder, out -> {
            out.definitions = usual -> usual.replace(line, broken);
            drive(1, 3).write(out);
        });
        assertRefused(file, "/fleet_states").hasMessageContaining(message);
    }
}

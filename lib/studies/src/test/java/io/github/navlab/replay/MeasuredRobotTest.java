package io.github.navlab.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LiveBench;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.costmap.SpinningLidar;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.nav2.LayerChoice;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasuredRobotTest {
    private static final Nav2Parameters SMALL = Nav2Parameters.read(Fixtures.data("small_robot_params.yaml"));
    private static final LayerChoice CLOUDS = LayerChoice.of(SMALL);
    private static final LayerChoice SCANS = LayerChoice.of(SMALL, "", "lidar_layer");
    private static final long TENTH = 100_000_000;

    @TempDir
    Path folder;

    private interface Sender {
        void send(Recorder recorder, long nanos) throws IOException;
    }

    /** The robot stands for 2 s, and drives at 0.4 m/s for 2 s. Its base frame is 0.1 m above the floor. */
    private Path record(Pose mount, Sender sender) throws IOException {
        try (Recorder recorder = Container.MCAP.open(folder, "drive", 1 << 20)) {
            recorder.transform("/tf_static", TENTH, "base_link", "sensor", mount);
            for (int n = 1; n <= 41; n++) {
                Pose robot = new Pose(Rotation.IDENTITY, new Vector3(0.04 * Math.max(0, n - 21), 0, 0.1));
                recorder.transform("/tf", n * TENTH, "map", "base_link", robot);
                if (n % 2 == 0) {
                    sender.send(recorder, n * TENTH);
                }
            }
            return recorder.file;
        }
    }

    /** What a simulated sensor sees of a closed room, in the sensor's own frame. */
    private Path record(RangeSensor sensor, String topic) throws IOException {
        Scene room =
                Scene.of(SceneObject.box(new Point(2, 0), 0.2, 40, 9), SceneObject.box(new Point(0, 2), 40, 0.2, 9));
        SensorCloud cloud = sensor.sense(room, 0, PlanarPose.ORIGIN);
        List<Vector3> points =
                cloud.points().stream().map(cloud.sensor().inverse()::apply).toList();
        float[] xyz = new float[3 * points.size()];
        for (int p = 0; p < points.size(); p++) {
            xyz[3 * p] = (float) points.get(p).x();
            xyz[3 * p + 1] = (float) points.get(p).y();
            xyz[3 * p + 2] = (float) points.get(p).z();
        }
        Pose mount =
                new Pose(cloud.sensor().rotation(), cloud.sensor().position().minus(new Vector3(0, 0, 0.1)));
        return record(mount, (recorder, nanos) -> recorder.cloud(topic, nanos, "sensor", points.size(), 1, xyz));
    }

    @Test
    void measuresACameraAndTheSpeed() throws IOException {
        DepthCamera camera = DepthCamera.defaults()
                .withMount(0.2, 0.05, 0.5)
                .withPitch(0.3)
                .withFieldOfView(1.4, 0.9)
                .withRange(0.8, 2)
                .withPixels(40, 30)
                .withFloorPoints();
        Path file = record(camera, "/camera/obstacles");
        MeasuredRobot robot = MeasuredRobot.of(CLOUDS, file);
        DepthCamera measured = robot.assumptions().camera();
        assertThat(robot.assumptions().speed()).isCloseTo(0.4, within(1e-6));
        assertThat(measured.mount().distanceTo(camera.mount())).isLessThan(1e-6);
        assertThat(measured.pitch()).isCloseTo(0.3, within(1e-6));
        // The outermost pixels' centres lie half a pixel inside the view.
        assertThat(Math.tan(measured.horizontalFieldOfView() / 2)).isCloseTo(Math.tan(0.7) * 39 / 40, within(1e-4));
        assertThat(Math.tan(measured.verticalFieldOfView() / 2)).isCloseTo(Math.tan(0.45) * 29 / 30, within(1e-4));
        assertThat(measured.minRange()).isBetween(0.8, 0.81);
        assertThat(measured.maxRange()).isBetween(1.99, 2.0);
        assertThat(measured.rate()).isCloseTo(5, within(1e-9));
        assertThat(robot.inputs()).contains(file).hasSize(2);
        assertThat(robot.warnings()).isEmpty();
    }

    @Test
    void measuresAThreeDimensionalLidarsArcThroughARemap() throws IOException {
        Path file = record(
                SpinningLidar.defaults().withRings(4, -0.4, 0.1).withArc(Math.toRadians(-60), Math.toRadians(120)),
                "/points");
        assertThatThrownBy(() -> MeasuredRobot.of(CLOUDS, file)).hasMessageContaining("'/points'");
        MeasuredSensor lidar = MeasuredRobot.of(CLOUDS, file, Map.of("/camera/obstacles", "/points"))
                .measured()
                .get(0);
        assertThat(lidar.kind()).isEqualTo("3-D lidar");
        assertThat(Math.toDegrees(lidar.yaw())).isCloseTo(30, within(1e-6));
        assertThat(Math.toDegrees(lidar.horizontalView())).isCloseTo(180, within(1e-6));
        assertThat(lidar.verticalView()).isCloseTo(0.5, within(1e-4));
    }

    @Test
    void aRearLidarThatReportsMissesAsZeroIsNotToldToSetInfIsValid() throws IOException {
        float[] ranges = new float[180];
        Arrays.fill(ranges, 0, 90, 1.5f);
        Path file = record(
                new Pose(Rotation.aboutZ(Math.PI), new Vector3(-0.1, 0, 0.05)),
                (recorder, nanos) -> recorder.scan(
                        "/scan",
                        nanos,
                        "sensor",
                        (float) Math.toRadians(-89.5),
                        (float) Math.toRadians(1),
                        0.12f,
                        3.5f,
                        ranges));
        MeasuredRobot robot = MeasuredRobot.of(SCANS, file);
        assertThat(robot.toString())
                .containsPattern("-0.1, 0, 0.15 +-?180°, 0° +180° +0.12 to 3.5 +5")
                .contains("never as +inf");
        LiveBench live = LiveBench.of(
                SCANS.settings().withDefault("lidar_layer.scan.inf_is_valid"), "lidar_layer", robot.sensors());
        assertThat(live.finding()).contains("only if there is a wall");
        assertThat(live.advice()).isEmpty();
    }

    /** The figures are those of the reference's README. */
    @Test
    void measuresTheTurtleBot() {
        Path walker = Fixtures.reference("replay/turtlebot3_walker");
        LayerChoice layer = LayerChoice.of(Nav2Parameters.read(walker.resolve("obstacle_rolling.yaml")));
        MeasuredSensor lidar =
                MeasuredRobot.of(layer, walker.resolve("walker.db3")).measured().get(0);
        assertThat(lidar.rate()).isCloseTo(5, within(1e-6));
        assertThat(lidar.kind()).isEqualTo("2-D lidar");
    }

    @Test
    void cloudsWithoutTheFloorGetAWarningWhereRaysClear() throws IOException {
        Path file = record(DepthCamera.defaults().withMount(0.2, 0, 0.5).withRange(0.3, 3), "/cloud");
        LayerChoice rays = LayerChoice.of(Nav2Parameters.parse("""
                local_costmap: {local_costmap: {ros__parameters: {plugins: [rays], rays: {
                  plugin: "nav2_costmap_2d::VoxelLayer", observation_sources: camera,
                  camera: {topic: /cloud, data_type: PointCloud2, max_obstacle_height: 2.0}}}}}
                """));
        assertThat(MeasuredRobot.of(rays, file).warnings())
                .singleElement()
                .asString()
                .contains("no point on the floor");
    }
}

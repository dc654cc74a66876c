package io.github.navlab.bench;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Text;
import io.github.navlab.recording.Messages;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Stage;
import io.github.navlab.recording.writing.Stage.Box;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Times whole processes of {@code navlab replay --no-advice} in a heap of 256 MiB. The arguments are {@code laser
 * MINUTES} or {@code clouds SECONDS}, then perhaps a container such as {@code MCAP_LZ4}. The laser is compared with
 * decoding alone by the {@code rosbags} of the Python on the PATH, and the clouds with navlab's own reading alone.
 */
public final class ReplaySpeed {
    private static final int RUNS = Integer.getInteger("runs", 3);
    private static final String COSTMAP = """
            local_costmap:
              local_costmap:
                ros__parameters:
                  {global_frame: odom, rolling_window: true, width: 5, height: 5, resolution: 0.05, robot_radius: 0.2,
                   plugins: [sensor, inflation], inflation: {plugin: "nav2_costmap_2d::InflationLayer"}, sensor: %s}
            """;
    private static final String LASER = """
            {plugin: "nav2_costmap_2d::ObstacleLayer", observation_sources: scan,
                    scan: {topic: /scan, clearing: true, max_obstacle_height: 2.0}}""";
    private static final String CAMERA = """
            {plugin: "spatio_temporal_voxel_layer/SpatioTemporalVoxelLayer", voxel_decay: 10.0,
                    observation_sources: camera, camera: {topic: /camera, min_obstacle_height: 0.1, max_obstacle_height: 2.0,
                      obstacle_range: 3.0, clear_after_reading: true, clearing: true, decay_acceleration: 1.0}}""";
    private static final String DECODE = """
            import pathlib, sys
            from rosbags.highlevel import AnyReader
            from rosbags.typesys import Stores, get_typestore
            with AnyReader([pathlib.Path(sys.argv[1])], default_typestore=get_typestore(Stores.LATEST)) as reader:
                for connection, _, data in reader.messages():
                    reader.deserialize(data, connection.msgtype)
            """;

    private ReplaySpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 2 && args[0].equals("read")) {
            new Messages(Recording.open(Path.of(args[1])))
                    .clouds("/camera", cloud -> {})
                    .read();
            return;
        }
        if (args.length < 2 || !List.of("laser", "clouds").contains(args[0])) {
            throw new IllegalArgumentException("Give laser MINUTES or clouds SECONDS, and perhaps a container.");
        }
        Path folder = Files.createTempDirectory("navlab-bench");
        Stage stage = hall();
        stage.container = args.length > 2 ? Container.valueOf(args[2]) : Container.MCAP_ZSTD;
        if (args[0].equals("laser")) {
            laser(stage, folder, 60 * Double.parseDouble(args[1]));
        } else {
            clouds(stage, folder, Double.parseDouble(args[1]));
        }
        RandomRuns.delete(folder);
    }

    /** The robot circles a rack at 0.5 m/s, and two people cross its way. Some beams meet nothing, so there are ghosts. */
    private static Stage hall() {
        Stage stage = new Stage().room(9, 5).add(Box.at(0, 0, 3, 2, 2)).add(Box.at(4.6, 1, 0.8, 1.2, 0.6));
        stage.tfRate = 30;
        stage.robot = time ->
                new PlanarPose(3.2 * Math.cos(time / 6.4), 3.2 * Math.sin(time / 6.4), time / 6.4 + Math.PI / 2);
        return stage.moving(time -> List.of(
                Box.at(2.4 + 3 * Math.sin(time / 4), 2.4, 0.4, 0.4, 1.7),
                Box.at(-2.4, 4 * Math.sin(time / 5), 0.4, 0.4, 1.7)));
    }

    private static void laser(Stage stage, Path folder, double seconds) throws IOException, InterruptedException {
        stage.laser("scan", 0.2);
        Path file = stage.record(folder, "laser", seconds);
        TimedRun replay = replay(folder, LASER, file);
        double decoding = TimedRun.median(RUNS, folder, List.of("python", "-c", DECODE, file.toString()))
                .seconds();
        System.out.println(Text.format(
                "%.0f s of laser: replay %.2f s in %.0f MiB, %.0f times real time; rosbags decodes in %.2f s; ratio %.2f",
                seconds,
                replay.seconds(),
                replay.megabytes(),
                seconds / replay.seconds(),
                decoding,
                replay.seconds() / decoding));
    }

    private static void clouds(Stage stage, Path folder, double seconds) throws IOException, InterruptedException {
        Stage.Sensor camera = stage.camera("camera", 0.4);
        camera.columns = 640;
        camera.rows = 480;
        Path file = stage.record(folder, "clouds", seconds);
        TimedRun replay = replay(folder, CAMERA, file);
        double sweep = replay(folder, CAMERA, file, "--decays", "0.5,1,2,3,5,7.5,10,15,20,30")
                        .seconds()
                - replay.seconds();
        List<String> read = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                ReplaySpeed.class.getName(),
                "read",
                file.toString());
        double reading = TimedRun.median(RUNS, folder, read).seconds();
        System.out.println(Text.format(
                "%.0f s of clouds at 5 Hz: replay %.2f s in %.0f MiB; reading alone %.2f s; ratio %.2f; ten decays cost %.2f replays",
                seconds,
                replay.seconds(),
                replay.megabytes(),
                reading,
                replay.seconds() / reading,
                sweep / replay.seconds()));
    }

    private static TimedRun replay(Path folder, String layer, Path recording, String... more)
            throws IOException, InterruptedException {
        Path parameters = Files.writeString(folder.resolve("params.yaml"), COSTMAP.formatted(layer));
        Stream<String> command = Stream.of(
                "env",
                "NAVLAB_HEAP=256m",
                TimedRun.NAVLAB,
                "replay",
                parameters.toString(),
                recording.toString(),
                "--no-advice");
        TimedRun run = TimedRun.median(
                RUNS, folder, Stream.concat(command, Stream.of(more)).toList());
        System.out.println(run.out().lines().findFirst().orElseThrow());
        return run;
    }
}

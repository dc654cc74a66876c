package io.github.navlab.bench;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives navlab input past its limits, with a 256 MiB heap and 20 s. It fails unless each is refused by name. */
public final class Refusals {
    private final Path folder;

    private Refusals(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Refusals all = new Refusals(Files.createTempDirectory("navlab-bench"));
        System.out.println("| Past the limit on | Command | Seconds | MiB |\n|---|---|---|---|");
        try {
            all.tables();
            all.documents();
            all.simulations();
            all.recordings();
        } finally {
            RandomRuns.delete(all.folder);
        }
    }

    private void tables() throws IOException, InterruptedException {
        refused("a line", "traj input", "1".repeat(Limits.LINE_CHARACTERS + 1));
        refused("rows", "traj input", "0 0\n".repeat(Limits.TABLE_ROWS + 1));
        refused(
                "robots in a log",
                "locate @two_lanes.yaml --poses input",
                "robot,x,y\n" + lines(Limits.LOG_TRACKS + 1, "r#,0,0"));
        String turning = "t,x,y,yaw\n" + lines(20_000, "#,0,0,#");
        refused("RPE pairs", "rpe input input --all_pairs -u d -d 90 -t 0.5", turning);
        refused(
                "poses paired by angle",
                "rpe input input --all_pairs -u d",
                "t,x,y,yaw\n" + lines(Limits.POSES_PAIRED_BY_ANGLE + 1, "#,0,0,0"));
        refused("recoveries", "recoveries input", "[INFO] Running spin\n".repeat(Limits.LOGGED_RECOVERIES + 1));
    }

    private void documents() throws IOException, InterruptedException {
        refused("YAML size", "lint input", ("# " + "x".repeat(1022) + "\n").repeat(Limits.DOCUMENT_BYTES / 1024));
        refused("YAML nesting", "lint input", "[".repeat(1_000_000));
        refused("YAML values", "locate input", "- 0\n".repeat(Limits.YAML_NODES + 1));
        refused(
                "YAML aliases",
                "lint input",
                "a0: &a0 [x, x]\n"
                        + IntStream.range(1, 40)
                                .mapToObj(i -> Text.format("a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1))
                                .collect(Collectors.joining()));
        Files.writeString(folder.resolve("tree.xml"), "<Inverter>".repeat(1_000_000));
        refused("XML nesting", "shell input", "BehaviorTree.read(\"tree.xml\")");
    }

    private void simulations() throws IOException, InterruptedException {
        String robot = Files.readString(TimedRun.sample("small_robot_params.yaml"));
        refused("costmap cells", "decay input", robot.replace("resolution: 0.05", "resolution: 0.00001"));
        refused("simulated steps", "decay input", robot.replace("voxel_decay: 5.0", "voxel_decay: 1000000.0"));
        refused("a camera's pixels", "decay input --camera-pixels 100000,100000", robot);
        Files.writeString(folder.resolve("huge.pgm"), "P5 20000 20000 255\n");
        refused(
                "map cells",
                "map info input",
                Files.readString(TimedRun.sample("warehouse_map.yaml")).replace("warehouse_map.png", "huge.pgm"));
    }

    private void recordings() throws IOException, InterruptedException {
        for (Container container : List.of(Container.BAG_LZ4, Container.MCAP_ZSTD, Container.SQLITE)) {
            try (Recorder out = container.open(folder, "long", 1 << 20)) {
                out.messages = bytes -> Arrays.copyOf(bytes, Limits.MESSAGE_BYTES + 1);
                out.odometry("/odom", 1, 0, 0, 0);
            }
            refused("a message in " + container, "traj long." + container.extension + " /odom", "");
        }
        try (Recorder out = Container.MCAP_ZSTD.open(folder, "links", 1 << 20)) {
            for (int link = 0; link <= Limits.TF_LINKS; link++) {
                out.transform("/tf", link, "map", "frame" + link, 0, 0, 0);
            }
        }
        refused("TF links", "traj links.mcap", "");
        try (Recorder out = Container.MCAP_ZSTD.open(folder, "scans", 1 << 20)) {
            out.transform("/tf", 1, "map", "base_link", 0, 0, 0);
            out.messages = bytes -> Arrays.copyOf(bytes, Limits.MESSAGE_BYTES + 1);
            out.scan("/scan", 1, "base_link", 0, 1, 0, 10, new float[1]);
        }
        refused("a scan", "health scans.mcap --map @warehouse_map.yaml", "");
        refused("a scan", "replay input scans.mcap", """
                local_costmap: {local_costmap: {ros__parameters: {global_frame: map, plugins: [laser], laser: {
                  plugin: "nav2_costmap_2d::ObstacleLayer", observation_sources: scan, scan: {topic: /scan}}}}}
                """);
    }

    private void refused(String limit, String command, String input) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("input"), input);
        List<String> words = new ArrayList<>(List.of("env", "NAVLAB_HEAP=256m", "timeout", "20"));
        words.addAll(TimedRun.navlab(command));
        TimedRun run = TimedRun.of(folder, words);
        if (run.exit() != 2 || !run.err().contains("the limit") || run.err().contains("out of memory")) {
            throw new IOException(
                    "Input past the limit on " + limit + " gave exit code " + run.exit() + ": " + run.err());
        }
        System.out.println(Text.format(
                "| %s | `%s` | %.1f | %.0f |", limit, command.split(" ", 2)[0], run.seconds(), run.megabytes()));
    }

    /** Lines of a pattern, with each one's number for the mark #. */
    private static String lines(int count, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", String.valueOf(i)) + "\n")
                .collect(Collectors.joining());
    }
}

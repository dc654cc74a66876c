package io.github.navlab.bench;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.recording.writing.Container;
import io.github.navlab.recording.writing.Recorder;
import io.github.navlab.recording.writing.SimulatedRun;
import io.github.navlab.recording.writing.SimulatedSite;
import io.github.navlab.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Times every command, whole process, on a large usual input and on ten times as much. Arguments choose by prefix. */
public final class Growth {
    private static final String[][] JOBS = {
        {"ape truth.tum estimate.tum -a", "100,000 poses"},
        {"rpe truth.tum estimate.tum", "100,000 poses"},
        {"drift truth.tum estimate.tum", "100,000 poses"},
        {"traj truth.tum --save_as_kitti", "100,000 poses"},
        {"traj poses.bag /odom", "100,000 poses"},
        {"traj poses.mcap /odom", "100,000 poses"},
        {"traj poses.db3 /odom", "100,000 poses"},
        {"health scans.mcap --map hall.yaml", "3,000 scans"},
        {"replay laser.yaml scans.mcap --no-advice", "3,000 scans"},
        {"replay laser.yaml scans.mcap", "3,000 scans"},
        {"decay laser.yaml --recording scans.mcap", "3,000 scans"},
        {"compare truths results -a", "40 runs of 2,000 poses"},
        {"locate graph.yaml --at 1,0.4", "10,000 lanes"},
        {"locate @warehouse_graph.yaml --poses log.csv", "195,000 poses"},
        {"decay decay.yaml", "a decay of 15 s"},
        {"lint fleet.yaml", "40 costmaps"},
        {"recoveries nav2.log", "114,000 lines"},
        {"map info map.yaml", "1.5 million cells"},
        {"map diff map.yaml survey.yaml", "the same"},
        {"map clean survey.yaml map.yaml --out clean.yaml", "the same"},
        {"map check map.yaml @warehouse_annotations.yaml --radius 0.3", "the same"},
        {"map route map.yaml --params @warehouse_params.yaml --from 2.5,1.5 --to 12,5", "the same"},
        {"map agreement map.yaml --at 12,5", "the same"},
        {"map convert map.yaml --out copy.yaml --format png", "the same"},
        {"map annotate map.yaml --goal a=12,5 --out notes.yaml", "the same"},
        {"map fleet map.yaml roster.yaml", "the same"},
        {"map masks map.yaml @warehouse_annotations.yaml --keep-out mask.yaml", "the same"}
    };

    private static final String LASER_COSTMAP = """
            local_costmap:
              local_costmap:
                ros__parameters:
                  {global_frame: odom, rolling_window: true, width: 5, height: 5, resolution: 0.05, plugins: [laser],
                   laser: {plugin: "nav2_costmap_2d::ObstacleLayer", observation_sources: scan,
                           scan: {topic: /scan, clearing: true, max_obstacle_height: 2.0}}}
            """;

    private Growth() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("navlab-bench");
        try {
            Path usual = generate(folder.resolve("usual"), 1);
            Path tenfold = generate(folder.resolve("tenfold"), 10);
            System.out.println("| Command | Input | Seconds | At 10× | MiB | At 10× |\n|---|---|---|---|---|---|");
            for (String[] job : JOBS) {
                if (args.length == 0 || List.of(args).stream().anyMatch(job[0]::startsWith)) {
                    TimedRun small = TimedRun.median(3, usual, TimedRun.navlab(job[0]));
                    TimedRun large = TimedRun.median(3, tenfold, TimedRun.navlab(job[0]));
                    System.out.println(Text.format(
                            "| `%s` | %s | %.1f | %.1f | %.0f | %.0f |",
                            job[0], job[1], small.seconds(), large.seconds(), small.megabytes(), large.megabytes()));
                }
            }
        } finally {
            RandomRuns.delete(folder);
        }
    }

    private static Path generate(Path folder, int times) throws IOException {
        Random random = new Random(1);
        Trajectory truth = RandomRuns.truth(100_000 * times, 0.01, random);
        RandomRuns.writeTum(truth, folder.resolve("truth.tum"));
        RandomRuns.writeTum(RandomRuns.estimate(truth, 1, 0.002, 0.003, random), folder.resolve("estimate.tum"));
        for (Container container : List.of(Container.BAG, Container.MCAP_ZSTD, Container.SQLITE)) {
            try (Recorder out = container.open(folder, "poses", 768 << 10)) {
                for (int i = 0; i < 100_000 * times; i++) {
                    RecordingSpeed.drive(out, i, random);
                }
            }
        }
        SimulatedSite hall = SimulatedSite.hall(PlanarPose.ORIGIN);
        SimulatedRun scans = new SimulatedRun(hall);
        scans.seconds = 300 * times;
        scans.write(Container.MCAP_ZSTD, folder, "scans");
        hall.map(SimulatedSite.Drawing.ROUGH, 0.05).write(folder.resolve("hall.yaml"));
        Files.writeString(folder.resolve("laser.yaml"), LASER_COSTMAP);
        RandomRuns.writeComparison(folder, 2 * times);
        Files.writeString(folder.resolve("graph.yaml"), yaml(LaneSites.grid(10_000 * times)));
        String[] poses = text("warehouse_poses.csv").split("\n", 2);
        Files.writeString(folder.resolve("log.csv"), poses[0] + "\n" + poses[1].repeat(250 * times));
        Files.writeString(folder.resolve("nav2.log"), text("warehouse_nav2.log").repeat(2000 * times));
        Files.writeString(
                folder.resolve("decay.yaml"),
                text("small_robot_params.yaml").replace("voxel_decay: 5.0", "voxel_decay: " + 15.0 * times));
        StringBuilder fleet = new StringBuilder();
        for (int robot = 0; robot < 20 * times; robot++) {
            fleet.append("robot" + robot + ":\n" + text("warehouse_params.yaml").indent(2));
        }
        Files.writeString(folder.resolve("fleet.yaml"), fleet);
        tiled("warehouse_map.yaml", times).write(folder.resolve("map.yaml"));
        tiled("warehouse_survey_1.yaml", times).write(folder.resolve("survey.yaml"));
        Files.writeString(folder.resolve("roster.yaml"), "version: 1\nrobots: {a: map.yaml}\n");
        return folder;
    }

    private static String yaml(NavGraph graph) {
        StringBuilder text = new StringBuilder("levels:\n  L1:\n    vertices:\n");
        graph.waypoints()
                .forEach(one -> text.append(Text.format(
                        "    - [%s, %s, {name: ''}]\n",
                        one.position().x(), one.position().y())));
        text.append("    lanes:\n");
        graph.lanes()
                .forEach(lane -> text.append(Text.format(
                        "    - [%d, %d, {speed_limit: 0}]\n",
                        lane.entry().index(), lane.exit().index())));
        return text.toString();
    }

    private static OccupancyMap tiled(String name, int times) {
        OccupancyMap tile = OccupancyMap.read(TimedRun.sample(name));
        return OccupancyMap.of(
                (int) (1500 * Math.sqrt(times)),
                (int) (1000 * Math.sqrt(times)),
                tile.resolution(),
                tile.origin(),
                (column, row) -> tile.occupancy(column % tile.width(), row % tile.height()));
    }

    private static String text(String sample) throws IOException {
        return Files.readString(TimedRun.sample(sample));
    }
}

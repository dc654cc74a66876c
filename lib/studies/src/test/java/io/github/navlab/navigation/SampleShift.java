package io.github.navlab.navigation;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;

/** Drives six goals in the warehouse, and words them as Nav2 would. Run {@link #main} from lib to rewrite data/. */
final class SampleShift {
    final StringBuilder log = new StringBuilder();
    final StringBuilder poses = new StringBuilder("time,x,y,yaw\n");
    int clearings;
    private double clock = 1_700_000_000;
    private PlanarPose pose = new PlanarPose(2.5, 1.5, 0);

    SampleShift() {
        Nav2Parameters parameters = Nav2Parameters.read(Fixtures.data("warehouse_params.yaml"));
        RobotDrive drive = RobotDrive.of(
                OccupancyMap.read(Fixtures.data("warehouse_map.yaml")),
                parameters.costmap("global"),
                parameters.costmap("local").with("camera_layer.voxel_decay", 600),
                BehaviorTree.read(Fixtures.data("warehouse_tree.xml")));
        Point pick = new Point(12, 5);
        go(drive.withPoseError(new Point(0, 0.3)), pick);
        go(drive, pick);
        go(drive.withObjects(SceneObject.box(new Point(15, 5), 0.3, 0.3, 0.15).during(0, 7)), new Point(21.5, 1.5));
        go(drive, new Point(2.5, 1.5));
        go(drive.withPoseError(new Point(0, 0.35)), pick);
        go(drive, pick);
    }

    public static void main(String[] args) {
        SampleShift shift = new SampleShift();
        Path data = Fixtures.ROOT.resolve("data");
        Fixtures.write(data, "warehouse_nav2.log", shift.log.toString());
        Fixtures.write(data, "warehouse_nav2_poses.csv", shift.poses.toString());
    }

    private void go(RobotDrive drive, Point goal) {
        DriveRun run = drive.run(pose, goal);
        say(
                0,
                "INFO",
                "bt_navigator",
                Text.format(
                        "Begin navigating from current location (%.2f, %.2f) to (%.2f, %.2f)",
                        pose.x(), pose.y(), goal.x(), goal.y()));
        run.timeline().forEach(this::say);
        say(
                run.duration(),
                run.succeeded() ? "INFO" : "ERROR",
                "bt_navigator",
                run.succeeded() ? "Goal succeeded" : "Goal failed");
        Trajectory path = run.path();
        for (int i = 0; i < path.size(); i++) {
            pose = new PlanarPose(
                    path.position(i).x(), path.position(i).y(), path.rotation(i).yaw());
            if (i % 20 == 0 || i == path.size() - 1) {
                poses.append(
                        Text.format("%.2f,%.2f,%.2f,%.2f\n", clock + path.time(i), pose.x(), pose.y(), pose.yaw()));
            }
        }
        clock += run.duration() + 5;
    }

    private void say(DriveAction action) {
        String name = action.name();
        if (name.startsWith("clear")) {
            String costmap = name.substring("clear ".length()) + "_costmap";
            say(action.start(), "INFO", costmap + "." + costmap, "Received request to clear entirely the " + costmap);
            clearings++;
        } else if (action.isRecovery()) {
            say(action.start(), "INFO", "behavior_server", "Running " + name);
            String end = action.failed() ? " failed" : " completed successfully";
            say(action.end(), action.failed() ? "WARN" : "INFO", "behavior_server", name + end);
        } else if (action.failed() && name.equals("plan")) {
            say(action.end(), "WARN", "planner_server", "Planning algorithm GridBased failed to generate a valid path");
        } else if (action.failed()) {
            say(action.end(), "ERROR", "controller_server", "Failed to make progress");
        }
    }

    private void say(double time, String severity, String logger, String message) {
        log.append(Text.format("[%s] [%.2f0000000] [%s]: %s\n", severity, clock + time, logger, message));
    }
}

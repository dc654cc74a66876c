package io.github.navlab.cli;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.FleetConfig;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavCommand;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.PoseLog;
import io.github.navlab.view.FloorCharts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Says why a pose or a log is or is not on an Open-RMF graph, and where Open-RMF would start it.",
            "With neither --at nor --poses, it audits the graph. It exits 0 whatever the cause."
        })
final class LocateCommand extends Analysis {
    /** A sweep has up to two steps for each pose. */
    private static final int STEPS_UNASKED = 100_000;

    @Parameters(paramLabel = "GRAPH", description = "A nav graph, or a traffic-editor .building.yaml.")
    Path graphFile;

    @Option(
            names = "--graph-index",
            paramLabel = "N",
            description = "Which graph of a building file (default: the lowest).")
    @Nullable
    Integer graphIndex;

    @Option(
            names = "--map",
            paramLabel = "LEVEL",
            description = "The level of --at, or of poses that name none (default: the graph's only level).")
    @Nullable
    String map;

    @Option(names = "--at", paramLabel = "X,Y[,YAW]", description = "One pose, in metres and radians.")
    @Nullable
    String at;

    @Option(
            names = "--poses",
            paramLabel = "FILE",
            description =
                    "A log: CSV with map,x,y,yaw, any trajectory, an adapter's log, fleet states as text or JSON, or a ROS recording.")
    @Nullable
    Path poses;

    @Option(names = "--topic", description = "A recording's fleet states, pose topic or TF chain.")
    String topic = "";

    @Option(
            names = "--fleet",
            paramLabel = "CONFIG",
            description = "Take distances, strict lanes and transforms from a fleet config.")
    @Nullable
    Path fleetFile;

    @Option(
            names = "--robot",
            paramLabel = "NAME",
            description = "Use this robot's settings; of a log, keep only this robot or fleet.")
    String robot = "";

    @Option(names = "--only-map", paramLabel = "LEVEL", description = "Of a log, keep only this level.")
    @Nullable
    String onlyMap;

    @Option(
            names = "--frame",
            paramLabel = "robot|rmf",
            description = "Whose frame the poses are in (default: rmf for Open-RMF's own logs, else robot).")
    PoseLog.@Nullable Frame frame;

    @Option(
            names = "--waypoint-distance",
            paramLabel = "M",
            description = "max_merge_waypoint_distance (default: the fleet's, else 0.001).")
    @Nullable
    Double waypointDistance;

    @Option(
            names = "--lane-distance",
            paramLabel = "M",
            description = "max_merge_lane_distance (default: the fleet's, else 0.3).")
    @Nullable
    Double laneDistance;

    @Option(
            names = "--min-lane-length",
            paramLabel = "M",
            description = "min_lane_length (default: the fleet's, else 1e-8).")
    @Nullable
    Double minLaneLength;

    @Option(names = "--closed-lanes", paramLabel = "2,3", description = "Closed lanes, by Open-RMF's indices.")
    List<String> closed = new ArrayList<>();

    @Option(names = "--strict-lanes", paramLabel = "2,3", description = "Strict lanes, in place of the fleet's.")
    List<String> strict = new ArrayList<>();

    @Option(
            names = "--tracked-lanes",
            paramLabel = "2,3",
            description = "With --at: the lanes of the running command, in order.")
    List<String> trackedLanes = new ArrayList<>();

    @Option(
            names = "--tracked-waypoints",
            paramLabel = "2,3",
            description = "With --at: its waypoints (default: those of its lanes).")
    List<String> trackedWaypoints = new ArrayList<>();

    @Option(names = "--brief", description = "With --json, leave out a log's poses and the sweep's steps.")
    boolean brief;

    @Option(
            names = "--steps",
            description = "With --json, list the sweep's steps even for a log of over 100,000 poses.")
    boolean steps;

    @Override
    Outcome analyse() {
        refuseIf(at != null && poses != null, "Give --at or --poses, not both.");
        refuseIf(
                poses == null && (!topic.isEmpty() || onlyMap != null),
                "--topic and --only-map choose from a log. Add --poses FILE.");
        refuseIf(
                at == null && !(trackedLanes.isEmpty() && trackedWaypoints.isEmpty()),
                "A command is tracked for one pose only. Add --at X,Y.");
        NavGraph graph = graphIndex == null ? NavGraph.read(graphFile) : NavGraph.read(graphFile, graphIndex);
        FleetConfig fleet = (fleetFile == null ? FleetConfig.defaults() : FleetConfig.read(fleetFile))
                .withSettings(this::overridden);
        GraphAudit audit = GraphAudit.of(graph, fleet);
        Outcome outcome = at != null
                ? onePose(at, fleet, audit)
                : poses != null ? wholeLog(poses, fleet, audit) : graphAlone(fleet, audit);
        outcome.json
                .put(
                        "findings",
                        (at == null && poses == null ? audit.findings() : audit.problems())
                                .stream().map(LaneJson::of))
                .put("references", fleet.references().stream().map(LaneJson::of));
        return outcome.warnings(graph.warnings());
    }

    private Outcome onePose(String typed, FleetConfig fleet, GraphAudit audit) {
        NavGraph graph = audit.graph();
        String level = map == null ? graph.onlyLevel().name() : map;
        PlanarPose reported = pose(typed);
        PlanarPose pose = frame == PoseLog.Frame.RMF ? reported : fleet.toRmf(level, reported);
        NavCommand command = trackedWaypoints.isEmpty()
                ? NavCommand.along(graph, indices(trackedLanes))
                : NavCommand.idle().withLanes(indices(trackedLanes)).withWaypoints(indices(trackedWaypoints));
        PoseDiagnosis diagnosis =
                graph.locate(level, pose.position(), ownSettings(fleet, graph)).during(command);
        List<Object> results = new ArrayList<>(List.of(diagnosis));
        if (!pose.equals(reported)) {
            results.add("The fleet's transform took the pose from " + reported + " to " + pose
                    + ". For a pose in Open-RMF's frame, add --frame rmf.");
        }
        Outcome outcome = withContext(results, fleet, audit, List::of);
        LaneJson.describe(
                outcome.json
                        .put("cause", diagnosis.cause())
                        .put("map", level)
                        .put("x", pose.x())
                        .put("y", pose.y())
                        .put("yaw", pose.yaw()),
                diagnosis);
        return outcome;
    }

    private Outcome wholeLog(Path file, FleetConfig fleet, GraphAudit audit) {
        PoseLog log = PoseLog.read(file, topic);
        if (map != null && log.levels().stream().anyMatch(level -> !level.equals(map))) {
            warn("The log names its own levels, so --map changes nothing. To keep one level, use --only-map.");
        }
        log = map == null ? log : log.withLevel(map);
        log = frame == null ? log : log.withFrame(frame);
        log = onlyMap == null ? log : log.onLevel(onlyMap);
        boolean unnamed = log.robots().equals(List.of(""));
        FleetConfig used = unnamed && !robot.isEmpty() ? asRobot(fleet, audit.graph()) : fleet;
        LogDiagnosis diagnosis =
                LogDiagnosis.of(audit.graph(), unnamed || robot.isEmpty() ? log : log.forRobot(robot), used);
        Outcome outcome = withContext(
                new ArrayList<>(List.of(diagnosis)), fleet, audit, () -> FloorCharts.ofOtherLevels(diagnosis));
        if (json) {
            LaneJson.describe(
                    outcome.json,
                    diagnosis,
                    brief
                            ? LaneJson.Detail.BRIEF
                            : steps || log.size() <= STEPS_UNASKED
                                    ? LaneJson.Detail.POSES_AND_STEPS
                                    : LaneJson.Detail.POSES);
        }
        return outcome.warnings(diagnosis.warnings());
    }

    private Outcome graphAlone(FleetConfig fleet, GraphAudit whole) {
        NavGraph graph = whole.graph();
        if (map != null) {
            warn("The audit covers every level, not only "
                    + Text.quote(graph.level(map).name()) + ". Add --at or --poses to place a robot.");
        }
        GraphAudit audit = robot.isEmpty() ? whole : GraphAudit.of(graph, asRobot(fleet, graph));
        Outcome outcome = outcome(
                Stream.concat(Stream.of(audit, graph.toString()), fleet.references().stream())
                        .toList(),
                () -> FloorCharts.ofOtherLevels(audit));
        outcome.json
                .put("waypoints", graph.waypoints().size())
                .put("lanes", graph.lanes().size())
                .put("levels", graph.levels().stream().map(NavLevel::name))
                .put("settings", LaneJson.of(audit.settings()));
        return outcome;
    }

    /** A fault of the graph or the config may be why a pose misses, so each comes with the answer. */
    private Outcome withContext(List<Object> results, FleetConfig fleet, GraphAudit audit, Supplier<List<?>> charts) {
        if (!audit.problems().isEmpty()) {
            results.add(audit.problemSummary());
        }
        results.addAll(fleet.references());
        return outcome(results, charts);
    }

    private Outcome outcome(List<?> printed, Supplier<List<?>> charts) {
        Outcome outcome =
                new Outcome(Stream.concat(printed.stream(), report == null ? Stream.empty() : charts.get().stream())
                        .toArray());
        outcome.text = new Outcome(printed.toArray()).text;
        return outcome;
    }

    private FleetConfig asRobot(FleetConfig fleet, NavGraph graph) {
        MergeSettings own = ownSettings(fleet, graph);
        return fleet.withSettings(ignored -> own);
    }

    private MergeSettings ownSettings(FleetConfig fleet, NavGraph graph) {
        boolean listed =
                fleet.robots().stream().anyMatch(name -> robot.equals(name) || robot.equals(fleet.name() + "/" + name));
        refuseIf(
                !robot.isEmpty() && !listed,
                fleetFile == null
                        ? "--robot chooses a robot's settings here. Add --fleet CONFIG."
                        : "The fleet has no robot " + Text.quote(robot) + ". "
                                + Text.choices(robot, fleet.robots(), "robots"));
        return fleet.settings(graph, robot);
    }

    private MergeSettings overridden(MergeSettings fleet) {
        return (strict.isEmpty() ? fleet : fleet.withStrictLanes(indices(strict)))
                .withWaypointDistance(Objects.requireNonNullElse(waypointDistance, fleet.waypointDistance()))
                .withLaneDistance(Objects.requireNonNullElse(laneDistance, fleet.laneDistance()))
                .withMinLaneLength(Objects.requireNonNullElse(minLaneLength, fleet.minLaneLength()))
                .withClosedLanes(indices(closed));
    }

    /** Brackets are allowed, so that a position can be pasted from a log. */
    private static PlanarPose pose(String typed) {
        List<String> parts = words(typed);
        String advice =
                "--at takes X,Y or X,Y,YAW with decimal points, such as 12.5,-6, not " + Text.quote(typed) + ".";
        refuseIf(parts.size() < 2 || parts.size() > 3, advice);
        try {
            return new PlanarPose(
                    Main.finite(parts.get(0)),
                    Main.finite(parts.get(1)),
                    parts.size() > 2 ? Main.finite(parts.get(2)) : 0);
        } catch (picocli.CommandLine.TypeConversionException e) {
            throw new InputException(advice);
        }
    }

    private static int[] indices(List<String> lists) {
        List<String> words =
                lists.stream().flatMap(list -> words(list).stream()).toList();
        words.forEach(word -> refuseIf(
                !word.matches("\\d{1,9}"),
                Text.quote(word) + " is not an index. List whole numbers from 0, such as 2,3."));
        return words.stream().mapToInt(Integer::parseInt).toArray();
    }

    private static List<String> words(String list) {
        String bare = list.replaceAll("^\\s*[(<\\[]|[)>\\]]\\s*$", "").strip();
        return bare.isEmpty() ? List.of() : List.of(bare.split("\\s*,\\s*", -1));
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new InputException(message);
        }
    }
}

package io.github.navlab.cli;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.FleetConfig;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.NavCommand;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.PoseLog;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.view.FloorCharts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Says which robots an Open-RMF fleet lost, when, where and why, and which lane distance to use.",
            "With --at, it explains one pose.",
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
            description =
                    "Which graph of a building file (default: the one with the fleet's chargers, else the lowest).")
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

    @Option(names = "--only-map", paramLabel = "LEVEL", description = "Of a log, keep only this level.")
    @Nullable
    String onlyMap;

    @Option(
            names = "--frame",
            paramLabel = "robot|rmf",
            description = "Whose frame the poses are in (default: rmf for Open-RMF's own logs, else robot).")
    PoseLog.@Nullable Frame frame;

    @Option(
            names = "--outlier-share",
            paramLabel = "SHARE",
            converter = Typed.Share.class,
            description = "The share of the travel that the advised lane distance may miss, as 0.01 (default) or 1%%.")
    @Nullable
    Double outlierShare;

    @Option(
            names = "--occupancy-map",
            paramLabel = "[LEVEL=]MAP.yaml",
            description = "A robot's map, to draw under the lanes and to take walls from. Repeat it for more levels.")
    List<String> occupancyMaps = new ArrayList<>();

    @Mixin
    FleetFlags flags = new FleetFlags();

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

    @Option(
            names = "--brief",
            description =
                    "With --json, leave out a log's poses, the sweep's steps, and all but 100 retries and outliers.")
    boolean brief;

    @Option(
            names = "--steps",
            description = "With --json, list the sweep's steps even for a log of over 100,000 poses.")
    boolean steps;

    @Override
    Map<String, String> flags() {
        return Map.of(
                "withLevel",
                "--map",
                "forRobot",
                "--robot",
                "withFrame",
                "--frame",
                "Frame.RMF",
                "rmf",
                "readColumns",
                "navlab traj --columns");
    }

    @Override
    Outcome analyse() {
        if (at != null && poses != null) {
            throw new InputException("Give --at or --poses, not both.");
        }
        if (poses == null) {
            refuseWithout("--poses", "--topic", "--only-map", "--outlier-share");
        }
        if (at == null) {
            refuseWithout("--at", "--tracked-lanes", "--tracked-waypoints");
        }
        FleetConfig fleet = flags.fleet();
        NavGraph graph = graphIndex == null ? NavGraph.read(graphFile, fleet) : NavGraph.read(graphFile, graphIndex);
        for (String typed : occupancyMaps) {
            graph = withOccupancyMap(graph, typed, fleet);
        }
        warn(graph.warnings());
        if (report != null) {
            graph.levels().forEach(level -> warn(level.plan().notes()));
        }
        GraphAudit audit = GraphAudit.of(graph, fleet);
        Outcome outcome = at != null
                ? onePose(at, fleet, audit)
                : poses != null ? wholeLog(poses, fleet, audit) : graphAlone(fleet, audit);
        outcome.json
                .put("graphIndex", graph.graphIndex())
                .put(
                        "findings",
                        (at == null && poses == null ? audit.findings() : audit.problems())
                                .stream().map(LaneJson::of))
                .put("references", fleet.references().stream().map(LaneJson::of));
        return outcome;
    }

    private NavGraph withOccupancyMap(NavGraph graph, String typed, FleetConfig fleet) {
        int equals = Files.exists(InputFiles.path(typed)) ? -1 : typed.indexOf('=');
        String level = equals >= 0 ? typed.substring(0, equals) : onlyMap != null ? onlyMap : map;
        if (level == null && graph.levels().size() > 1) {
            throw new InputException("The graph has several levels. Name the map's level, as in --occupancy-map "
                    + graph.levels().get(0).name() + "=MAP.yaml.");
        }
        return graph.withOccupancyMap(
                level == null ? graph.onlyLevel().name() : level,
                OccupancyMap.read(typed.substring(equals + 1)),
                fleet);
    }

    private Outcome onePose(String typed, FleetConfig fleet, GraphAudit audit) {
        NavGraph graph = audit.graph();
        String level = map == null ? graph.onlyLevel().name() : map;
        PlanarPose reported = Typed.pose("--at", typed);
        PlanarPose pose = frame == PoseLog.Frame.RMF ? reported : fleet.toRmf(level, reported);
        NavCommand command = trackedWaypoints.isEmpty()
                ? NavCommand.along(graph, Typed.indices(trackedLanes))
                : NavCommand.idle()
                        .withLanes(Typed.indices(trackedLanes))
                        .withWaypoints(Typed.indices(trackedWaypoints));
        PoseDiagnosis diagnosis = flags.asRobot(fleet, graph)
                .locate(graph, flags.robot, level, reported.position())
                .withFrame(frame == null ? PoseLog.Frame.ROBOT : frame)
                .during(command);
        Outcome outcome = withContext(diagnosis, fleet, audit, List::of);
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
        FleetConfig used = unnamed && !flags.robot.isEmpty() ? flags.asRobot(fleet, audit.graph()) : fleet;
        LogDiagnosis judged = LogDiagnosis.of(
                audit.graph(), unnamed || flags.robot.isEmpty() ? log : log.forRobot(flags.robot), used);
        LogDiagnosis diagnosis = outlierShare == null ? judged : judged.withOutlierShare(outlierShare);
        Outcome outcome = withContext(diagnosis, fleet, audit, () -> FloorCharts.ofOtherLevels(diagnosis));
        if (json) {
            LogJson.describe(
                    outcome.json,
                    diagnosis,
                    brief
                            ? LogJson.Detail.BRIEF
                            : steps || log.size() <= STEPS_UNASKED
                                    ? LogJson.Detail.POSES_AND_STEPS
                                    : LogJson.Detail.POSES,
                    this::withFlags);
        }

        return outcome;
    }

    private Outcome graphAlone(FleetConfig fleet, GraphAudit whole) {
        NavGraph graph = whole.graph();
        if (map != null) {
            warn("The audit covers every level, not only "
                    + Text.quote(graph.level(map).name()) + ". Add --at or --poses to place a robot.");
        }
        GraphAudit audit = flags.robot.isEmpty() ? whole : GraphAudit.of(graph, flags.asRobot(fleet, graph));
        Outcome outcome = outcome(List.of(audit, graph), fleet, () -> FloorCharts.ofOtherLevels(audit));
        outcome.json
                .put("waypoints", graph.waypoints().size())
                .put("lanes", graph.lanes().size())
                .put("levels", graph.levels().stream().map(NavLevel::name))
                .put("settings", LaneJson.of(audit.settings()));
        return outcome;
    }

    /** A fault of the graph or the config may be why a pose misses, so each comes with the answer. */
    private Outcome withContext(Result answer, FleetConfig fleet, GraphAudit audit, Supplier<List<?>> charts) {
        return outcome(
                audit.problems().isEmpty() ? List.of(answer) : List.of(answer, audit.problemsOnly()), fleet, charts);
    }

    /** The audit says what is wrong with reference coordinates; their tables are details, and charts are for the report. */
    private Outcome outcome(List<Result> results, FleetConfig fleet, Supplier<List<?>> charts) {
        List<Object> parts = new ArrayList<>(results);
        if (report != null) {
            parts.addAll(charts.get());
        }
        if (report != null || verbose) {
            parts.addAll(fleet.references());
        }
        return new Outcome(parts.toArray());
    }
}

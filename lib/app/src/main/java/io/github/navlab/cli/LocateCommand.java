package io.github.navlab.cli;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.FleetConfig;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.NavCommand;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.PoseLog;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.view.FloorCharts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Option(names = "--only-map", paramLabel = "LEVEL", description = "Of a log, keep only this level.")
    @Nullable
    String onlyMap;

    @Option(
            names = "--frame",
            paramLabel = "robot|rmf",
            description = "Whose frame the poses are in (default: rmf for Open-RMF's own logs, else robot).")
    PoseLog.@Nullable Frame frame;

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

    @Option(names = "--brief", description = "With --json, leave out a log's poses and the sweep's steps.")
    boolean brief;

    @Option(
            names = "--steps",
            description = "With --json, list the sweep's steps even for a log of over 100,000 poses.")
    boolean steps;

    @Override
    Outcome analyse() {
        if (at != null && poses != null) {
            throw new InputException("Give --at or --poses, not both.");
        }
        if (poses == null) {
            refuseWithout("--poses", "--topic", "--only-map");
        }
        if (at == null) {
            refuseWithout("--at", "--tracked-lanes", "--tracked-waypoints");
        }
        NavGraph graph = graphIndex == null ? NavGraph.read(graphFile) : NavGraph.read(graphFile, graphIndex);
        FleetConfig fleet = flags.fleet();
        warn(graph.warnings());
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
        return outcome;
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
        PoseDiagnosis diagnosis = graph.locate(level, pose.position(), flags.ownSettings(fleet, graph))
                .during(command);
        List<Object> results = new ArrayList<>(List.of(diagnosis));
        if (!pose.equals(reported)) {
            results.add(Result.of(
                    new Summary("The fleet's transform took the pose from " + reported + " to " + pose
                            + ". For a pose in Open-RMF's frame, add --frame rmf."),
                    fleet.inputs()));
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
        FleetConfig used = unnamed && !flags.robot.isEmpty() ? flags.asRobot(fleet, audit.graph()) : fleet;
        LogDiagnosis diagnosis = LogDiagnosis.of(
                audit.graph(), unnamed || flags.robot.isEmpty() ? log : log.forRobot(flags.robot), used);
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
        warn(diagnosis.warnings());
        return outcome;
    }

    private Outcome graphAlone(FleetConfig fleet, GraphAudit whole) {
        NavGraph graph = whole.graph();
        if (map != null) {
            warn("The audit covers every level, not only "
                    + Text.quote(graph.level(map).name()) + ". Add --at or --poses to place a robot.");
        }
        GraphAudit audit = flags.robot.isEmpty() ? whole : GraphAudit.of(graph, flags.asRobot(fleet, graph));
        Outcome outcome = outcome(
                Stream.concat(Stream.of(audit, graph), fleet.references().stream())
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

    /** The further charts are for the report alone. */
    private Outcome outcome(List<?> printed, Supplier<List<?>> charts) {
        Outcome plain = new Outcome(printed.toArray());
        String text = String.join("\n\n", printed.stream().map(Object::toString).toList());
        return report == null
                ? plain
                : new Outcome(Stream.concat(printed.stream(), charts.get().stream())
                                .toArray())
                        .printing(text);
    }
}

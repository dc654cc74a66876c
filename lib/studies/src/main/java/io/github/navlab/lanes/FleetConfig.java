package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The part of a fleet adapter's config that decides where a robot is: merge distances, strict lanes, transforms and
 * chargers. Such files hold passwords, so nothing else is kept.
 */
public final class FleetConfig extends Result {
    static final String WAYPOINT_DISTANCE = "max_merge_waypoint_distance";
    static final String LANE_DISTANCE = "max_merge_lane_distance";
    static final String MIN_LANE_LENGTH = "min_lane_length";

    /** The level of a transform that holds on all. */
    static final String EVERY_LEVEL = "";

    /** Metres. A config does not say how large the site is, so its transforms are printed for any on Earth. */
    private static final double ANY_REACH = 1e7;

    /** Whose config it is, and the section and key under which that adapter reads the lane distance, if it does. */
    enum Adapter {
        EASY_FULL_CONTROL("rmf_fleet", LANE_DISTANCE),
        MIR_FLEET("mirfm", LANE_DISTANCE),
        OLDER_DEMOS("rmf_fleet", "lane_merge_distance"),
        OLDER("", "");

        final String section;
        final String laneKey;

        Adapter(String section, String laneKey) {
            this.section = section;
            this.laneKey = laneKey;
        }
    }

    /** A strict lane as the file names it. */
    record StrictLane(String from, String to, int line) {
        /** EasyFullControl looks at every waypoint that is stacked with either end. */
        List<Lane> in(NavGraph graph, double stackDistance) {
            List<Waypoint> exits = stack(graph, to, stackDistance);
            return stack(graph, from, stackDistance).stream()
                    .flatMap(entry -> graph.lanesAt(entry).stream()
                            .filter(lane -> lane.entry().index() == entry.index()))
                    .filter(lane -> exits.contains(lane.exit()))
                    .toList();
        }

        private static List<Waypoint> stack(NavGraph graph, String name, double distance) {
            return graph.findWaypoint(name).stream()
                    .flatMap(named -> graph.level(named.level()).waypoints().stream()
                            .filter(other -> other.distanceTo(named.x, named.y) <= distance))
                    .toList();
        }
    }

    /**
     * One robot's entry.
     *
     * @param ownLaneDistance whether the fleet's lane distance does not reach this robot
     * @param charger the name of its waypoint, or empty
     * @param line that of the charger, or else of the entry
     */
    record Robot(MergeSettings settings, boolean ownLaneDistance, String charger, int line) {}

    /** All that is read from the file. Transforms take Open-RMF's frame to the robot's. */
    record Content(
            List<Path> inputs,
            Adapter adapter,
            String name,
            MergeSettings fleet,
            Map<String, Robot> robots,
            List<StrictLane> strictLanes,
            Map<String, Similarity> transforms,
            List<ReferenceFit> references,
            List<String> unread) {
        String located(int line, String message) {
            return Text.located(inputs.get(0).getFileName(), line, message);
        }
    }

    final Content content;
    private final UnaryOperator<MergeSettings> adjustment;

    private FleetConfig(Content content, UnaryOperator<MergeSettings> adjustment) {
        this.content = content;
        this.adjustment = adjustment;
    }

    /** Reads the config of an EasyFullControl adapter, of the MiR adapters, or of an adapter from the older template. */
    public static FleetConfig read(Path file) {
        return new FleetConfig(FleetReader.read(file), UnaryOperator.identity());
    }

    public static FleetConfig read(String file) {
        return read(InputFiles.path(file));
    }

    /** A fleet with EasyFullControl's default distances and no transform. */
    public static FleetConfig defaults() {
        return new FleetConfig(
                new Content(
                        List.of(),
                        Adapter.EASY_FULL_CONTROL,
                        "",
                        MergeSettings.defaults(),
                        Map.of(),
                        List.of(),
                        Map.of(),
                        List.of(),
                        List.of()),
                UnaryOperator.identity());
    }

    /** The same fleet with every robot's settings changed, as by {@code s -> s.withLaneDistance(0.5)}. */
    public FleetConfig withSettings(UnaryOperator<MergeSettings> change) {
        return new FleetConfig(content, settings -> change.apply(adjustment.apply(settings)));
    }

    /** The fleet's name; empty if it has none. */
    public String name() {
        return content.name;
    }

    /** The robots that it lists. */
    public List<String> robots() {
        return List.copyOf(content.robots.keySet());
    }

    /** The fleet's own settings, with the strict lanes that {@code graph} has. */
    public MergeSettings settings(NavGraph graph) {
        return settings(graph, "");
    }

    /** The settings of the robot called {@code name} or {@code fleet/name}; the fleet's for one that is not listed. */
    public MergeSettings settings(NavGraph graph, String robot) {
        return adjusted(
                graph,
                robot(robot)
                        .map(Robot::settings)
                        .orElse(content.fleet)
                        .withStrictLanes(content.strictLanes.stream()
                                .flatMap(lane -> lane.in(graph, content.fleet.waypointDistance()).stream())
                                .mapToInt(Lane::index)
                                .toArray()));
    }

    /** The same for a pose that code from before EasyFullControl logged. That code reads no EasyFullControl config. */
    MergeSettings olderSettings(NavGraph graph, String robot) {
        return (content.adapter == Adapter.EASY_FULL_CONTROL
                        ? adjusted(graph, MergeSettings.olderAdapters())
                        : settings(graph, robot))
                .withRetries(false);
    }

    private MergeSettings adjusted(NavGraph graph, MergeSettings own) {
        MergeSettings settings = adjustment.apply(own);
        settings.requireLanesOf(graph);
        return settings;
    }

    /**
     * Explains a position as a robot reports it: after the fleet's transform, and with that robot's settings. If it misses
     * the graph, the usual mistakes with a transform are tried. An empty {@code robot} stands for any robot of the fleet.
     */
    public PoseDiagnosis locate(NavGraph graph, String robot, String level, Point reported) {
        PoseDiagnosis.Reported report = new PoseDiagnosis.Reported(this, robot, reported, PoseLog.Frame.ROBOT);
        return new PoseDiagnosis(
                graph, level, report.inRmfFrame(level), settings(graph, robot), NavCommand.idle(), report);
    }

    /** From Open-RMF's frame to the robot's; empty if the level has none, when Open-RMF uses positions as they come. */
    public Optional<Similarity> transform(String level) {
        return Optional.ofNullable(content.transforms.getOrDefault(level, content.transforms.get(EVERY_LEVEL)));
    }

    /** A pose as the robot reports it, in Open-RMF's frame. */
    public PlanarPose toRmf(String level, PlanarPose reported) {
        return transform(level)
                .map(toRobot -> toRobot.inverse().apply(reported))
                .orElse(reported);
    }

    /** The fit for each level under {@code reference_coordinates}. */
    public List<ReferenceFit> references() {
        return content.references;
    }

    /** The entry of the robot called {@code name} or {@code fleet/name}. */
    Optional<Robot> robot(String name) {
        return Optional.ofNullable(
                content.robots.getOrDefault(name, content.robots.get(name.substring(name.indexOf('/') + 1))));
    }

    List<String> chargerNames() {
        return content.robots.values().stream()
                .map(Robot::charger)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Settings about merging that Open-RMF never reads where they stand, each with its line. */
    @Override
    public List<String> warnings() {
        return content.unread;
    }

    @Override
    public List<Path> inputs() {
        return content.inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("The fleet " + (name().isEmpty() ? "" : Text.quote(name()) + " ") + "uses "
                + adjustment.apply(content.fleet) + ".");
        content.robots.forEach((robot, own) -> summary.row(robot, adjustment.apply(own.settings)));
        content.transforms.forEach((level, transform) ->
                summary.row(level.isEmpty() ? "every level" : level, Words.transform(transform, ANY_REACH)));
        return summary;
    }
}

package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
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
 * The part of an EasyFullControl fleet config that decides where a robot is: merge distances, strict lanes and
 * transforms. Such files hold passwords, so nothing else is kept, and no message quotes a value.
 */
public final class FleetConfig extends Result {
    static final String WAYPOINT_DISTANCE = "max_merge_waypoint_distance";
    static final String LANE_DISTANCE = "max_merge_lane_distance";
    static final String MIN_LANE_LENGTH = "min_lane_length";

    /** A strict lane as the file names it. */
    record StrictLane(String from, String to, int line) {
        Optional<Lane> in(NavGraph graph) {
            return graph.waypoints().stream()
                    .filter(entry -> entry.name().equals(from))
                    .flatMap(entry -> graph.lanesAt(entry).stream())
                    .filter(lane -> lane.entry().name().equals(from)
                            && lane.exit().name().equals(to))
                    .findFirst();
        }
    }

    /** All that is read from the file. Transforms take Open-RMF's frame to the robot's. */
    record Content(
            List<Path> inputs,
            String file,
            String name,
            MergeSettings fleet,
            Map<String, MergeSettings> robots,
            List<StrictLane> strictLanes,
            Map<String, Similarity> transforms,
            List<ReferenceFit> references,
            List<String> unread) {}

    final Content content;
    private final UnaryOperator<MergeSettings> adjustment;

    private FleetConfig(Content content, UnaryOperator<MergeSettings> adjustment) {
        this.content = content;
        this.adjustment = adjustment;
    }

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
                        "",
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
        MergeSettings own = content.robots.getOrDefault(robot.substring(robot.indexOf('/') + 1), content.fleet);
        MergeSettings settings = adjustment.apply(content.robots
                .getOrDefault(robot, own)
                .withStrictLanes(content.strictLanes.stream()
                        .flatMap(lane -> lane.in(graph).stream())
                        .mapToInt(Lane::index)
                        .toArray()));
        settings.requireLanesOf(graph);
        return settings;
    }

    /** From Open-RMF's frame to the robot's; empty if the level has none, when Open-RMF uses positions as they come. */
    public Optional<Similarity> transform(String level) {
        return Optional.ofNullable(content.transforms.get(level));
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
        content.robots.forEach((robot, own) -> summary.row(robot, adjustment.apply(own)));
        content.transforms.forEach((level, transform) -> summary.row(level, Words.transform(transform)));
        return summary;
    }
}

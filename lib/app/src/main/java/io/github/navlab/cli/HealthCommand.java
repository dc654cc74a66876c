package io.github.navlab.cli;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.health.HealthOptions;
import io.github.navlab.health.HealthStretch;
import io.github.navlab.health.LocalisationHealth;
import io.github.navlab.health.OdomCorrection;
import io.github.navlab.health.ScanFit;
import io.github.navlab.maps.OccupancyMap;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Estimates the localisation error without ground truth: it matches each laser scan to the map, and"
                        + " finds the jumps of map -> odom.")
final class HealthCommand extends Analysis {
    @Parameters(paramLabel = "RECORDING", description = "A ROS 1 bag, or a ROS 2 recording's folder or file.")
    Path recording;

    @Option(
            names = "--map",
            paramLabel = "MAP.yaml",
            description = "The robot's map (the recording's /map). Without a map, only the jumps are given.")
    @Nullable
    Path map;

    @Option(names = "--scan", paramLabel = "TOPIC", description = "The LaserScan topic (the only one, or /scan).")
    String scan = "";

    @Option(names = "--time-offset", paramLabel = "S", description = "Seconds to add to the scans' stamps.")
    double timeOffset;

    @Option(
            names = "--tolerance",
            paramLabel = "M",
            description =
                    "List errors and jumps from this size on, in metres (0.1). A turn counts as it moves a point 2 m away.")
    @Nullable
    Double tolerance;

    @Option(names = "--map-frame", paramLabel = "FRAME", description = "The map's frame (map).")
    String mapFrame = "";

    @Option(names = "--odom-frame", paramLabel = "FRAME", description = "The odometry's frame (odom).")
    String odomFrame = "";

    @Option(
            names = "--base-frame",
            paramLabel = "FRAME",
            description = "The robot's frame (base_link or base_footprint).")
    String baseFrame = "";

    @Override
    Map<String, String> flags() {
        return Map.of(
                "withMap", "--map",
                "withScanTopic", "--scan",
                "withTimeOffset", "--time-offset",
                "withMapFrame", "--map-frame",
                "withBaseFrame", "--base-frame");
    }

    @Override
    Outcome analyse() {
        HealthOptions options = HealthOptions.defaults()
                .withScanTopic(scan)
                .withTimeOffset(timeOffset)
                .withMapFrame(mapFrame)
                .withOdomFrame(odomFrame)
                .withBaseFrame(baseFrame);
        options = tolerance == null ? options : options.withTolerance(tolerance);
        LocalisationHealth health =
                LocalisationHealth.read(recording, map == null ? options : options.withMap(OccupancyMap.read(map)));
        boolean scored = !health.scans().isEmpty();
        Json agreement = new Json()
                .put("median", health.medianAgreement())
                .put("min", health.minAgreement())
                .put("medianCorrected", health.medianCorrectedAgreement());
        Outcome outcome = new Outcome(health);
        outcome.json
                .put("start", health.start())
                .put("topic", scored ? health.scanTopic() : null)
                .put("agreement", scored ? agreement : null)
                .put("medianError", health.medianError())
                .put("medianYawError", health.medianYawError())
                .put("suspectedTimeOffset", health.suspectedTimeOffset())
                .put("worstPlaces", health.worstPlaces().stream().map(HealthCommand::json))
                .put("corridors", health.corridors().stream().map(HealthCommand::json))
                .put("jumps", health.jumps().stream().map(HealthCommand::json))
                .put("scans", health.scans().stream().map(HealthCommand::json));
        return outcome;
    }

    private static Json json(ScanFit scan) {
        return new Json()
                .put("time", scan.time())
                .put("agreement", scan.agreement())
                .put("offset", scan.offset().map(HealthCommand::json))
                .put("verdict", scan.verdict())
                .put("openDirection", scan.openDirection())
                .put(
                        "offsetAcross",
                        scan.shownOffset()
                                .filter(shown -> scan.offset().isEmpty())
                                .map(HealthCommand::json))
                .put("returns", scan.returns())
                .put("pose", json(scan.pose()));
    }

    private static Json json(HealthStretch place) {
        return json(place.scan())
                .put("x", place.scan().pose().x())
                .put("y", place.scan().pose().y())
                .put("from", place.from())
                .put("to", place.to());
    }

    private static Json json(OdomCorrection jump) {
        return new Json()
                .put("time", jump.time())
                .put("distance", jump.distance())
                .put("turn", jump.turn())
                .put("from", json(jump.from()))
                .put("to", json(jump.to()));
    }

    private static Json json(PlanarPose pose) {
        return new Json().put("x", pose.x()).put("y", pose.y()).put("yaw", pose.yaw());
    }
}

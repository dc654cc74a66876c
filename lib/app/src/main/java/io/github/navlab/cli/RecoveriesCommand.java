package io.github.navlab.cli;

import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.RecoveryKind;
import io.github.navlab.nav2.RecoveryLog;
import io.github.navlab.navigation.RecoveryPlaces;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Counts the recoveries in a Nav2 log, names their causes and, given poses, their places.")
final class RecoveriesCommand extends Analysis {
    @Parameters(paramLabel = "LOG", description = "launch.log, or the saved output of a terminal.")
    Path file;

    @Option(
            names = "--poses",
            paramLabel = "FILE",
            description = "The robot's stamped poses: a trajectory or a recording.")
    @Nullable
    Path poses;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic of the poses in a recording.")
    @Nullable
    String topic;

    @Option(names = "--time-offset", paramLabel = "S", description = "Seconds to add to the poses' stamps.")
    double offset;

    @Option(names = "--radius", paramLabel = "M", description = "The radius of a cluster in metres (1).")
    double radius = 1;

    @Option(names = "--map", paramLabel = "MAP.yaml", description = "A map to draw under the report's chart.")
    @Nullable
    Path map;

    @Mixin
    ReleaseFlag release = new ReleaseFlag();

    @Override
    Map<String, String> flags() {
        return Map.of("OccupancyMap.read", "--release", "shifted", "--time-offset");
    }

    @Override
    Outcome analyse() {
        if (poses == null) {
            refuseWithout("--poses", "--topic", "--time-offset", "--radius", "--map");
        }
        RecoveryLog read = RecoveryLog.read(file);
        RecoveryLog log = release.release == null ? read : read.withRelease(release.release);
        RecoveryPlaces places = poses == null ? null : places(log, poses);
        Outcome outcome = places == null ? new Outcome(log) : new Outcome(log, places);
        outcome.json
                .put("counts", counts(log))
                .put("other", log.count(RecoveryKind.OTHER))
                .put("goals", log.goals())
                .put(
                        "recoveries",
                        log.recoveries().stream()
                                .map(each -> new Json()
                                        .put("kind", each.kind())
                                        .put("line", each.line())
                                        .put("time", each.time())
                                        .put("cause", each.cause())
                                        .put(
                                                "causeLine",
                                                each.causeLine().isPresent()
                                                        ? each.causeLine().getAsLong()
                                                        : null)
                                        .put(
                                                "causeMessage",
                                                each.causeLine().isPresent() ? each.causeMessage() : null)))
                .put(
                        "costmapWarnings",
                        log.costmapWarnings().stream()
                                .map(each -> new Json()
                                        .put("kind", each.kind())
                                        .put("count", each.count())
                                        .put("line", each.line())
                                        .put("message", each.message())))
                .put("release", release.release);
        if (places != null) {
            warn(places.poses().warnings());
            places.map().ifPresent(floor -> warn(floor.warnings()));
            outcome.json
                    .put("unplaced", places.unplaced())
                    .put(
                            "clusters",
                            places.clusters().stream()
                                    .map(cluster -> new Json()
                                            .put("x", cluster.centre().x())
                                            .put("y", cluster.centre().y())
                                            .put("count", cluster.positions().size())));
        }
        return outcome;
    }

    private RecoveryPlaces places(RecoveryLog log, Path source) {
        Trajectory path = topic == null ? Trajectory.read(source) : Trajectory.read(source, topic);
        RecoveryPlaces places = RecoveryPlaces.of(log, offset == 0 ? path : path.shifted(offset), radius);
        return map == null ? places : places.withMap(OccupancyMap.read(map, release.release));
    }

    private static Json counts(RecoveryLog log) {
        return new Json()
                .put("clear", log.count(RecoveryKind.CLEAR))
                .put("spin", log.count(RecoveryKind.SPIN))
                .put("wait", log.count(RecoveryKind.WAIT))
                .put("backup", log.count(RecoveryKind.BACKUP));
    }
}

package io.github.navlab.cli;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;

import io.github.navlab.geometry.Point;
import io.github.navlab.maps.FleetMaps;
import io.github.navlab.maps.MapChange;
import io.github.navlab.maps.MapDifference;
import io.github.navlab.maps.OccupancyMap;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code navlab map}: its list of verbs, what they share, and those that describe and compare versions. */
@Command(
        description = "Inspect, check, clean and compare map_server maps.",
        synopsisSubcommandLabel = "VERB",
        usageHelpWidth = 100,
        subcommands = {
            MapCommand.Info.class,
            MapChecks.Check.class,
            MapCommand.Diff.class,
            MapCommand.Fleet.class,
            MapChecks.Route.class,
            MapChecks.Agreement.class,
            MapEdits.Clean.class,
            MapEdits.Convert.class,
            MapEdits.Annotate.class,
            MapEdits.Masks.class
        })
final class MapCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** A verb whose first argument is a map. */
    abstract static class Verb extends Analysis {
        @Parameters(index = "0", paramLabel = "MAP.yaml", description = "The map's YAML file.")
        Path mapFile;

        @Mixin
        ReleaseFlag release = new ReleaseFlag();

        @Override
        Map<String, String> flags() {
            return ReleaseFlag.NAMES;
        }

        abstract Outcome analyse(OccupancyMap map);

        @Override
        final Outcome analyse() {
            return analyse(read(mapFile));
        }

        final OccupancyMap read(Path file) {
            OccupancyMap map = OccupancyMap.read(file, release.release);
            warn(map.warnings());
            return map;
        }
    }

    @Command(name = "info", description = "Size, content and version of a map.")
    static final class Info extends Verb {
        @Override
        Outcome analyse(OccupancyMap map) {
            Outcome outcome = new Outcome(map);
            int[] counts = {map.count(FREE), map.count(OCCUPIED), map.count(UNKNOWN)};
            outcome.json
                    .put("width", map.width())
                    .put("height", map.height())
                    .put("resolution", map.resolution())
                    .put("origin", List.of(map.origin().x(), map.origin().y(), map.yaw()))
                    .put("free", counts[0])
                    .put("occupied", counts[1])
                    .put("unknown", counts[2])
                    .put(
                            "partlyOccupied",
                            map.width() * map.height() - Arrays.stream(counts).sum())
                    .put("fingerprint", map.fingerprint());
            return outcome;
        }
    }

    @Command(name = "diff", description = "Where two versions of a map differ.")
    static final class Diff extends Verb {
        @Parameters(index = "1", paramLabel = "LATER.yaml", description = "The later version.")
        Path laterFile;

        @Option(names = "--exit-code", description = "Exit 1 unless they are the same version.")
        boolean exitCode;

        @Override
        Outcome analyse(OccupancyMap map) {
            OccupancyMap later = read(laterFile);
            MapDifference difference = MapDifference.of(map, later);
            Outcome outcome = new Outcome(difference);
            if (exitCode && !difference.sameVersion()) {
                outcome.fail(difference.finding());
            }
            outcome.json
                    .put("sameVersion", difference.sameVersion())
                    .put("before", map.fingerprint())
                    .put("after", later.fingerprint())
                    .put("changed", difference.changedCells())
                    .put("added", difference.addedCells())
                    .put("removed", difference.removedCells())
                    .put("changes", difference.changes().stream().map(Diff::json));
            return outcome;
        }

        private static Json json(MapChange change) {
            return new Json()
                    .put("lowerLeft", xy(change.lowerLeft()))
                    .put("upperRight", xy(change.upperRight()))
                    .put("changed", change.cells())
                    .put("added", change.addedCells())
                    .put("removed", change.removedCells());
        }
    }

    @Command(name = "fleet", description = "Which robots hold another version of the map; exits 1 if any does.")
    static final class Fleet extends Verb {
        @Parameters(
                index = "1",
                paramLabel = "ROSTER.yaml",
                description = "'version: 1', and under 'robots' each name with its map's file or fingerprint.")
        Path roster;

        @Override
        Outcome analyse(OccupancyMap map) {
            FleetMaps fleet = FleetMaps.read(map, roster);
            Outcome outcome = new Outcome(fleet);
            if (!fleet.onAnotherVersion().isEmpty()) {
                outcome.fail(fleet.finding());
            }
            outcome.json
                    .put("fingerprint", fleet.current())
                    .put("onAnotherVersion", fleet.onAnotherVersion())
                    .put("robots", fleet.held());
            return outcome;
        }
    }

    static List<Double> xy(Point point) {
        return List.of(point.x(), point.y());
    }
}

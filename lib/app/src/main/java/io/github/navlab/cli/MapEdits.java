package io.github.navlab.cli;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.MapCleaning;
import io.github.navlab.maps.MapImageFormat;
import io.github.navlab.maps.MapMode;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The verbs of {@code navlab map} that write files. */
final class MapEdits {
    private MapEdits() {}

    static final class Target {
        @Option(
                names = "--out",
                required = true,
                paramLabel = "FILE.yaml",
                description = "The map to write; its image goes beside it.")
        Path file;

        @Option(
                names = "--mode",
                description = "trinary, scale or raw (default: trinary if it holds the map, else raw).")
        @Nullable
        MapMode mode;

        @Option(names = "--format", description = "pgm (default) or png.")
        MapImageFormat format = MapImageFormat.PGM;

        Outcome write(OccupancyMap map, Result result) {
            map.write(file, mode == null ? map.plainestMode() : mode, format);
            Outcome outcome = new Outcome(result);
            outcome.json.put("fingerprint", map.fingerprint());
            return outcome;
        }
    }

    @Command(name = "clean", description = "Remove speckle and, given other surveys, transients.")
    static final class Clean extends MapCommand.Verb {
        @Parameters(
                index = "1..*",
                paramLabel = "SURVEY.yaml",
                description = "Other maps of the site, in the same frame.")
        List<Path> surveys = new ArrayList<>();

        @Option(names = "--speckle", paramLabel = "CELLS", description = "The largest speckle to remove (default: 3).")
        int speckle = 3;

        @Mixin
        Target target;

        @Override
        Outcome analyse(OccupancyMap map) {
            MapCleaning cleaning =
                    MapCleaning.of(map, surveys.stream().map(this::read).toList(), speckle);
            Outcome outcome = target.write(cleaning.map(), cleaning);
            outcome.json.put("speckle", cleaning.speckleCells()).put("transients", cleaning.transientCells());
            return outcome;
        }
    }

    @Command(name = "convert", description = "Write the same map in another mode or image format.")
    static final class Convert extends MapCommand.Verb {
        @Mixin
        Target target;

        @Override
        Outcome analyse(OccupancyMap map) {
            return target.write(map, map);
        }
    }

    @Command(name = "annotate", description = "Write docks, goals and zones for this version of a map.")
    static final class Annotate extends MapCommand.Verb {
        private static final String CORNERS = "X,Y,X,Y,...";

        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "ANNOTATIONS.yaml",
                description = "Annotations to start from.")
        @Nullable
        Path earlier;

        @Option(names = "--dock", paramLabel = "NAME=X,Y[,YAW]", description = "Add a dock.")
        Map<String, String> docks = new LinkedHashMap<>();

        @Option(names = "--goal", paramLabel = "NAME=X,Y[,YAW]", description = "Add a goal.")
        Map<String, String> goals = new LinkedHashMap<>();

        @Option(
                names = "--keep-out",
                paramLabel = "NAME=" + CORNERS,
                description = "Add a keep-out polygon; two corners make a box.")
        Map<String, String> keepOuts = new LinkedHashMap<>();

        @Option(
                names = "--speed-zone",
                paramLabel = "NAME=LIMIT:" + CORNERS,
                description = "Add a zone with a limit in m/s.")
        Map<String, String> speedZones = new LinkedHashMap<>();

        @Option(names = "--out", required = true, paramLabel = "FILE.yaml", description = "The annotations to write.")
        Path out;

        @Override
        Outcome analyse(OccupancyMap map) {
            MapAnnotations notes =
                    (earlier == null ? MapAnnotations.empty() : MapAnnotations.read(earlier)).withMap(map);
            for (var dock : docks.entrySet()) {
                notes = notes.withDock(dock.getKey(), Typed.orientedPose("--dock", dock.getValue()));
            }
            for (var goal : goals.entrySet()) {
                notes = notes.withGoal(goal.getKey(), Typed.orientedPose("--goal", goal.getValue()));
            }
            for (var zone : keepOuts.entrySet()) {
                notes = notes.withKeepOut(zone.getKey(), corners("--keep-out", zone.getValue()));
            }
            for (var zone : speedZones.entrySet()) {
                String[] parts = zone.getValue().split(":", 2);
                if (parts.length < 2) {
                    throw Typed.misshapen("--speed-zone", zone.getValue(), "LIMIT:" + CORNERS);
                }
                double limit = Typed.numbers("--speed-zone", parts[0], "LIMIT:" + CORNERS, 1, 1)[0];
                notes = notes.withSpeedZone(zone.getKey(), corners("--speed-zone", parts[1]), limit);
            }
            notes.places()
                    .forEach((name, pose) -> map.requireInside(pose.position(), "place " + Text.quote(name) + " at"));
            notes.write(out);
            Outcome outcome = new Outcome(notes);
            outcome.json
                    .put("fingerprint", map.fingerprint())
                    .put("docks", notes.docks().size())
                    .put("goals", notes.goals().size())
                    .put("zones", notes.zones().size());
            return outcome;
        }

        private static List<Point> corners(String option, String text) {
            double[] given = Typed.numbers(option, text, "corners as " + CORNERS, 2, Integer.MAX_VALUE);
            if (given.length % 2 == 1) {
                throw Typed.misshapen(option, text, "corners as " + CORNERS);
            }
            double[] xy = given.length == 4
                    ? IntStream.of(0, 1, 2, 1, 2, 3, 0, 3)
                            .mapToDouble(i -> given[i])
                            .toArray()
                    : given;
            return IntStream.range(0, xy.length / 2)
                    .mapToObj(i -> new Point(xy[2 * i], xy[2 * i + 1]))
                    .toList();
        }
    }

    @Command(name = "masks", description = "Turn zones into masks for Nav2's keep-out and speed filters.")
    static final class Masks extends MapCommand.Verb {
        @Parameters(index = "1", paramLabel = "ANNOTATIONS.yaml", description = "The zones.")
        Path annotations;

        @Option(names = "--keep-out", paramLabel = "FILE.yaml", description = "The keep-out mask to write.")
        @Nullable
        Path keepOut;

        @Option(
                names = "--speed",
                paramLabel = "FILE.yaml",
                description = "The speed mask to write, in percent of --top-speed.")
        @Nullable
        Path speed;

        @Option(names = "--top-speed", paramLabel = "M/S", description = "The speed that 100 percent stands for.")
        @Nullable
        Double topSpeed;

        @Override
        Outcome analyse(OccupancyMap map) {
            MapAnnotations notes = MapAnnotations.read(annotations);
            List<Map.Entry<Path, OccupancyMap>> masks = new ArrayList<>();
            if (keepOut != null) {
                masks.add(Map.entry(keepOut, notes.keepOutMask(map)));
            }
            if (speed == null) {
                refuseWithout("--speed", "--top-speed");
            } else if (topSpeed == null) {
                throw new InputException("A speed mask is in percent of a top speed. Give that with --top-speed.");
            } else {
                masks.add(Map.entry(speed, notes.speedMask(map, topSpeed)));
            }
            if (masks.isEmpty()) {
                throw new InputException(
                        "Name a mask to write: --keep-out FILE, or --speed FILE with --top-speed, or both.");
            }

            Summary summary = new Summary("Wrote " + Text.count(masks.size(), "mask") + ".");
            if (speed != null) {
                summary.advise("Serve the speed mask with type 1, base 0.0 and multiplier 1.0.");
            }
            for (var named : masks) {
                OccupancyMap mask = named.getValue();
                mask.write(named.getKey());
                long inZones = mask.width() * (long) mask.height() - mask.count(OccupancyMap.FREE);
                summary.row(named.getKey().getFileName(), Text.count(inZones, "cell") + " in zones");
            }
            warn(notes.warnings(map));
            Result written = Result.of(summary, Result.inputsOf(map, notes));
            Outcome outcome = new Outcome(
                            Stream.concat(Stream.of(written), masks.stream().map(Map.Entry::getValue))
                                    .toArray())
                    .printing(written.toString());
            outcome.json.put(
                    "fingerprints", masks.stream().map(named -> named.getValue().fingerprint()));
            return outcome;
        }
    }
}

package io.github.navlab.cli;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.MapZone;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.EffectiveParameters;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.navigation.ClosureOptions;
import io.github.navlab.navigation.MapValidation;
import io.github.navlab.navigation.PlannedRoute;
import io.github.navlab.navigation.RouteClosure;
import io.github.navlab.navigation.ScanAgreement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The verbs of {@code navlab map} that put a robot on the map. */
final class MapChecks {
    private MapChecks() {}

    /** A verb that may take annotations, and a costmap from a parameter file. */
    abstract static class ForRobot extends MapCommand.Verb {
        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "ANNOTATIONS.yaml",
                description = "The map's docks, goals and zones.")
        @Nullable
        Path annotationFile;

        @Option(names = "--params", paramLabel = "FILE", description = "The robot's Nav2 parameter file.")
        @Nullable
        Path params;

        @Option(
                names = "--costmap",
                paramLabel = "NAME",
                description = "The costmap in that file (default: global_costmap).")
        String costmap = "global_costmap";

        final MapAnnotations annotations() {
            return annotationFile == null ? MapAnnotations.empty() : MapAnnotations.read(annotationFile);
        }

        final CostmapSettings settings(Path file) {
            Nav2Parameters parameters = release.parameters(file);
            warn(parameters.warnings());
            EffectiveParameters effective = parameters.effective(costmap);
            warn(effective.warnings());
            return effective.settings();
        }
    }

    @Command(name = "check", description = "Whether every dock and goal is free and reachable; exits 1 if not.")
    static final class Check extends ForRobot {
        @Option(
                names = "--radius",
                paramLabel = "METRES",
                description = "A round robot's radius, in place of --params.")
        @Nullable
        Double radius;

        @Option(names = "--goal", paramLabel = "[NAME=]X,Y[,YAW]", description = "A further goal; may be repeated.")
        List<String> goals = new ArrayList<>();

        @Override
        Outcome analyse(OccupancyMap map) {
            MapAnnotations notes = annotations();
            for (int i = 0; i < goals.size(); i++) {
                int equals = goals.get(i).lastIndexOf('=');
                String name = equals < 0 ? "goal " + (i + 1) : goals.get(i).substring(0, equals);
                if (notes.places().containsKey(name)) {
                    throw new InputException("Two places are named " + Text.quote(name) + ". Rename one.");
                }
                notes = notes.withGoal(
                        name, Typed.orientedPose("--goal", goals.get(i).substring(equals + 1)));
            }
            if (notes.places().isEmpty()) {
                throw new InputException(
                        "There is no dock or goal to check. Name a file of annotations, or give --goal X,Y.");
            }
            MapValidation validation;
            if (params != null && radius == null) {
                validation = MapValidation.of(map, notes, settings(params));
            } else if (params == null && radius != null) {
                validation = MapValidation.of(map, notes, radius);
            } else {
                throw new InputException("Give the robot's footprint in one way: --params FILE or --radius METRES.");
            }
            Outcome outcome = new Outcome(validation);
            if (!validation.isValid()) {
                outcome.fail(validation.finding());
            }
            outcome.json
                    .put("valid", validation.isValid())
                    .put("fingerprint", map.fingerprint())
                    .put("places", validation.verdicts());
            return outcome;
        }
    }

    @Command(name = "route", description = "The localisation error at which a route closes, and where.")
    static final class Route extends ForRobot {
        private static final double ROUNDING = 1e-9;

        @Option(
                names = "--from",
                required = true,
                paramLabel = "PLACE",
                description = "The start: X,Y, or a dock's or goal's name.")
        String from;

        @Option(names = "--via", paramLabel = "PLACE", description = "A place to pass; may be repeated.")
        List<String> via = new ArrayList<>();

        @Option(names = "--to", required = true, paramLabel = "PLACE", description = "The goal.")
        String to;

        @Option(
                names = "--keep-out",
                paramLabel = "MASK.yaml",
                description = "A keep-out mask, in place of the annotations' zones.")
        @Nullable
        Path mask;

        @Option(
                names = "--tolerance",
                paramLabel = "METRES",
                description = "How near to each place is near enough (default: 0.5).")
        double tolerance = 0.5;

        @Option(names = "--up-to", paramLabel = "METRES", description = "The largest error to try (default: 1).")
        double largest = 1;

        @Option(names = "--lidar-height", paramLabel = "METRES", description = "Above the floor (default: 0.2).")
        double height = 0.2;

        @Option(
                names = "--must-bear",
                paramLabel = "METRES",
                description = "Exit 1 if an error of this size or less closes the route.")
        @Nullable
        Double mustBear;

        @Override
        Outcome analyse(OccupancyMap map) {
            if (params == null) {
                throw new InputException(
                        "A route needs the robot's costmap. Give its Nav2 parameter file with --params.");
            }
            MapAnnotations notes = annotations();
            ClosureOptions options = ClosureOptions.defaults()
                    .withTolerance(tolerance)
                    .withLargestError(
                            mustBear == null ? largest : Math.max(largest, Limits.nonNegative(mustBear, "--must-bear")))
                    .withLidar(PlanarLidar.defaults().withMount(0, 0, height));
            if (mask != null || notes.zones().stream().anyMatch(MapZone::isKeepOut)) {
                options = options.withKeepOut(mask == null ? notes.keepOutMask(map) : read(mask));
            }
            List<Point> points = new ArrayList<>(List.of(place("--from", from, notes)));
            via.forEach(text -> points.add(place("--via", text, notes)));
            points.add(place("--to", to, notes));
            RouteClosure closure = RouteClosure.of(map, settings(params), points, options);
            warn(notes.warnings(map));
            warn(closure.warnings());
            Outcome outcome = new Outcome(closure);
            if (mustBear != null && closure.error().orElse(Double.POSITIVE_INFINITY) <= mustBear + ROUNDING) {
                outcome.fail("The route closes at an error of "
                        + Text.measured(closure.error().orElseThrow()) + " m, but must stay open up to "
                        + Text.given(mustBear) + " m.");
            }
            outcome.json
                    .put("closesAt", closure.error())
                    .put("offset", closure.offset().map(MapCommand::xy))
                    .put("place", closure.place().map(MapCommand::xy))
                    .put(
                            "length",
                            closure.legs().stream()
                                    .mapToDouble(PlannedRoute::length)
                                    .sum())
                    .put("detourLength", closure.detour().map(PlannedRoute::length));
            return outcome;
        }

        private static Point place(String option, String text, MapAnnotations notes) {
            boolean named = notes.places().containsKey(text)
                    || !(text.contains(",") || notes.places().isEmpty());
            return named ? notes.place(text) : Typed.pose(option, text).position();
        }
    }

    @Command(name = "agreement", description = "How a scan's agreement with the map falls with pose error.")
    static final class Agreement extends MapCommand.Verb {
        @Option(names = "--at", required = true, paramLabel = "X,Y[,YAW]", description = "Where the robot stands.")
        String at;

        @Option(
                names = "--tolerance",
                paramLabel = "METRES",
                description = "How far from a wall a return still agrees (default: 0.05).")
        @Nullable
        Double tolerance;

        @Option(names = "--alarm", paramLabel = "SCORE", description = "The alarm level, from 0 to 1 (default: 0.8).")
        @Nullable
        Double alarm;

        @Override
        Outcome analyse(OccupancyMap map) {
            ScanAgreement agreement = ScanAgreement.of(map, Typed.orientedPose("--at", at));
            agreement = tolerance == null ? agreement : agreement.withTolerance(tolerance);
            agreement = alarm == null ? agreement : agreement.withAlarmLevel(alarm);
            Outcome outcome = new Outcome(agreement);
            outcome.json
                    .put("alarmLevel", agreement.alarmLevel())
                    .put("firstAlarm", agreement.firstAlarm())
                    .put("certainAlarm", agreement.certainAlarm())
                    .put("errors", Arrays.stream(agreement.errors()))
                    .put("lowestScores", Arrays.stream(agreement.lowestScores()))
                    .put("highestScores", Arrays.stream(agreement.highestScores()));
            return outcome;
        }
    }
}

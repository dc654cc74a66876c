package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.lanes.logs.LoggedPoses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Does to a graph what Open-RMF's loader does: checks it, splits some dock lanes, and chains the lifts. */
final class GraphBuilder {

    private static final double LIFT_SPREAD = 0.1;

    final Map<String, NavGraph.Cabin> cabins = new LinkedHashMap<>();
    final Map<String, NavGraph.Drawing> drawings = new LinkedHashMap<>();
    final Map<String, LevelPlan> plans = new LinkedHashMap<>();
    OptionalInt graphIndex = OptionalInt.empty();
    final List<String> warnings = new ArrayList<>();
    private final List<Waypoint> waypoints = new ArrayList<>();
    private final List<Yaml> sources = new ArrayList<>();
    private final List<int[]> lanes = new ArrayList<>();
    private final Map<String, Yaml> names = new HashMap<>();
    /** Each added waypoint's original. It is no stop of a lift, but moves with one. */
    private final Map<Integer, Integer> stackedOn = new HashMap<>();

    /** What lies on a lane, as far as it decides whether the lane is split. */
    enum Feature {
        NONE,
        DOCK,
        DOCK_AND_DOOR;

        static Feature of(String dock, boolean door) {
            return dock.isEmpty() ? NONE : door ? DOCK_AND_DOOR : DOCK;
        }
    }

    /** Returns the new waypoint's index. */
    int waypoint(Yaml source, String level, Point position, String name, Map<String, Yaml> options, String lift) {
        Yaml radius = options.get("merge_radius");
        Yaml charger = options.get("is_charger");
        Yaml namesake = name.isEmpty() ? null : names.put(name, source);
        if (namesake != null) {
            throw source.error("the waypoint name " + Text.quote(name) + " is already used on line " + namesake.line()
                    + ", and Open-RMF refuses that. Rename one.");
        }
        if (!LoggedPoses.isWithinLimit(position.x(), position.y())) {
            throw source.error(LoggedPoses.beyondLimit());
        }
        return add(
                source,
                new Waypoint(
                        waypoints.size(),
                        level,
                        position,
                        name,
                        radius == null ? Double.NaN : radius.number(),
                        lift,
                        charger != null && !charger.isNull() && charger.flag()));
    }

    private int add(Yaml source, Waypoint waypoint) {
        waypoints.add(waypoint);
        sources.add(source);
        return waypoints.size() - 1;
    }

    void lane(Yaml source, int from, int to, Feature feature) {
        Waypoint entry = waypoints.get(from);
        Waypoint exit = waypoints.get(to);
        boolean crossesLift = !entry.lift.equals(exit.lift);
        if (crossesLift && !entry.lift.isEmpty() && !exit.lift.isEmpty()) {
            throw source.error("this lane joins the lifts " + Text.quote(entry.lift) + " and " + Text.quote(exit.lift)
                    + ", and Open-RMF refuses that. Put a waypoint between them.");
        }
        if (feature != Feature.NONE && (crossesLift || (entry.lift.isEmpty() && feature == Feature.DOCK_AND_DOOR))) {
            // A lane holds one entry event, so docking gets a lane of its own.
            int added = add(
                    source, new Waypoint(waypoints.size(), entry.level(), entry.position(), "", 0, entry.lift, false));
            stackedOn.put(added, from);
            lanes.add(new int[] {from, added});
            lanes.add(new int[] {added, to});
        } else {
            lanes.add(new int[] {from, to});
        }
    }

    NavGraph build(Path file) {
        List<List<Waypoint>> shafts = new ArrayList<>(waypoints.stream()
                .filter(waypoint -> !waypoint.lift.isEmpty() && !stackedOn.containsKey(waypoint.index()))
                .collect(Collectors.groupingBy(waypoint -> waypoint.lift, LinkedHashMap::new, Collectors.toList()))
                .values());
        // Open-RMF walks a hash map here, which for a few lifts gives the last one first.
        Collections.reverse(shafts);
        shafts.forEach(this::chain);
        stackedOn.forEach((added, original) -> waypoints.set(
                added, waypoints.get(added).movedTo(waypoints.get(original).position())));
        Stream<Path> sheets = plans.values().stream()
                .flatMap(plan -> plan.drawing().stream())
                .map(sheet -> InputFiles.existing(sheet.file()));
        return new NavGraph(
                String.valueOf(file.getFileName()),
                Stream.concat(Stream.of(file), sheets).distinct().toList(),
                waypoints,
                lanes,
                new NavGraph.Site(cabins, drawings, plans, graphIndex, List.copyOf(warnings)));
    }

    private void chain(List<Waypoint> stops) {
        Point sum = new Point(0, 0);
        for (int i = 0; i < stops.size(); i++) {
            Waypoint stop = stops.get(i);
            sum = sum.plus(stop.position());
            for (Waypoint earlier : stops.subList(0, i)) {
                double gap = stop.distanceTo(earlier.x, earlier.y);
                if (gap > LIFT_SPREAD) {
                    throw sources.get(stop.index())
                            .error("this waypoint of lift " + Text.quote(stop.lift) + " lies " + Words.metres(gap)
                                    + " from the one on line "
                                    + sources.get(earlier.index()).line()
                                    + ", and Open-RMF allows 0.1 m. Move it, or align the levels.");
                }
            }
            if (i > 0) {
                lanes.add(new int[] {stops.get(i - 1).index(), stop.index()});
                lanes.add(new int[] {stop.index(), stops.get(i - 1).index()});
            }
        }
        Point mean = new Point(sum.x() / stops.size(), sum.y() / stops.size());
        stops.forEach(stop -> waypoints.set(stop.index(), stop.movedTo(mean)));
    }
}

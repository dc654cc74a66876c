package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A user's global costmap, set to show at once every scan of a route, as the robot would see each in its turn. */
final class GlobalCosts {
    private final CostmapSettings settings;
    private final OccupancyMap map;
    private final Map<String, OccupancyMap> masks = new HashMap<>();

    GlobalCosts(CostmapSettings given, OccupancyMap map, Optional<OccupancyMap> keepOut) {
        if (named(given, LayerKind.STATIC).isEmpty()) {
            throw new InputException(
                    "This costmap has no enabled static layer, so it never holds the map. Use the global costmap.");
        }
        CostmapSettings patient = given.with("rolling_window", false);
        for (String key : given.keys()) {
            patient = key.endsWith(".observation_persistence") ? patient.with(key, 1.0) : patient;
        }
        boolean needsFilter =
                keepOut.isPresent() && named(given, LayerKind.KEEPOUT).isEmpty();
        settings = needsFilter ? patient.withFilter("keep-out zones", LayerKind.KEEPOUT) : patient;
        this.map = map;
        keepOut.ifPresent(mask -> named(settings, LayerKind.KEEPOUT).forEach(name -> masks.put(name, mask)));
    }

    /** The costs of the map with these scans, each moved by a pose error. */
    CostGrid with(List<SensorCloud> scans, Point error) {
        return costs(Costmap.of(settings, map, masks), scans, error);
    }

    /** The costs of the scans alone, as on open floor. */
    CostGrid only(List<SensorCloud> scans) {
        return costs(Costmap.of(settings, map.withCells((column, row) -> OccupancyMap.FREE)), scans, new Point(0, 0));
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (named(settings, LayerKind.INFLATION).stream()
                .noneMatch(name -> settings.number(name + ".inflation_radius") >= settings.inscribedRadius())) {
            warnings.add(
                    "No inflation layer reaches the robot's inscribed radius, so the planner treats the robot as smaller than it is.");
        }
        if (masks.isEmpty() && !named(settings, LayerKind.KEEPOUT).isEmpty()) {
            warnings.add("The costmap has a keep-out filter, but no zones were given, so the route may cross them.");
        }
        named(settings, LayerKind.NOT_SIMULATED)
                .forEach(name -> warnings.add(Text.quote(name) + " is left out: navlab has no model of its class."));
        if (map.origin().length() > map.resolution() * 1e6) {
            warnings.add(
                    "The map lies so far from its frame's origin that scans, which ROS holds in single precision, may miss their cells.");
        }
        return warnings;
    }

    private CostGrid costs(Costmap costmap, List<SensorCloud> scans, Point error) {
        // A costmap that takes only point clouds has its lidar among them.
        boolean takesScans = settings.keys().stream()
                .anyMatch(
                        key -> key.endsWith(".data_type") && settings.text(key).equals("LaserScan"));
        for (SensorCloud scan : scans) {
            SensorCloud moved = scan.misplaced(PlanarPose.ORIGIN, new PlanarPose(error.x(), error.y(), 0));
            if (takesScans) {
                costmap.observe(moved);
            } else {
                settings.layers()
                        .forEach(layer ->
                                settings.sources(layer).forEach(source -> costmap.observe(layer, source, moved)));
            }
        }
        // Off the map the robot's footprint frees no cell. STVL draws a mark one update late.
        PlanarPose away = new PlanarPose(map.origin().x() - 1000, map.origin().y(), 0);
        costmap.update(0, away);
        if (!named(settings, LayerKind.STVL).isEmpty()) {
            costmap.update(0, away);
        }
        return costmap.costs();
    }

    private static List<String> named(CostmapSettings settings, LayerKind kind) {
        return Stream.concat(settings.layers().stream(), settings.filters().stream())
                .filter(name -> settings.kind(name) == kind && settings.flag(name + ".enabled"))
                .toList();
    }
}

package io.github.navlab.costmap;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds how far rays from one point travel in a scene at one time. Directions are unit vectors. */
final class RayCaster {
    private static final double MISS = Double.POSITIVE_INFINITY;

    /** A return lies this far inside a wall, so that rounding puts it in the wall's cell and not the one before. */
    private static final double INTO_WALL = 1e-4;

    private static final double ROUNDING = 1e-9;

    private record Placed(SceneObject.Solid solid, Pose toLocal, Vector3 origin) {}

    private final Vector3 origin;
    private final double range;
    private final List<Placed> objects;
    private final @Nullable OccupancyMap walls;

    RayCaster(Scene scene, double time, Vector3 origin, double range) {
        this.origin = origin;
        this.range = range;
        walls = scene.walls().orElse(null);
        objects = scene.objects().stream()
                .filter(object -> object.isPresent(time) && object.distanceTo(origin.xy(), time) <= range)
                .map(object -> {
                    Pose toLocal = object.poseAt(time).toPose().inverse();
                    return new Placed(object.solid, toLocal, toLocal.apply(origin));
                })
                .toList();
    }

    /** Rounding must not decide on which side of a height limit of zero the floor lies. */
    static Vector3 onFloor(Vector3 point) {
        return Math.abs(point.z()) < ROUNDING ? new Vector3(point.x(), point.y(), 0) : point;
    }

    /** Whether a ray in this level direction, at any elevation, could meet something other than the floor. */
    boolean mayHitObject(Vector3 level) {
        for (Placed object : objects) {
            Vector3 ray = object.toLocal.rotation().apply(level);
            double aside = Math.abs(object.origin.x() * ray.y() - object.origin.y() * ray.x());
            if (aside <= object.solid.halfLength() + object.solid.halfWidth()) {
                return true;
            }
        }
        return walls != null;
    }

    /** The metres to the first surface, or infinity if there is none within range. */
    double distance(Vector3 direction) {
        double nearest = direction.z() < 0 ? -origin.z() / direction.z() : MISS;
        for (Placed object : objects) {
            nearest = Math.min(
                    nearest,
                    entry(object.solid, object.origin, object.toLocal.rotation().apply(direction)));
        }
        if (walls != null) {
            nearest = Math.min(nearest, toWall(walls, direction, Math.min(nearest, range)));
        }
        return nearest <= range ? nearest : MISS;
    }

    /** A ray is inside a solid where it is within all of its bounds at once; from inside, the distance is zero. */
    private static double entry(SceneObject.Solid solid, Vector3 from, Vector3 ray) {
        double[] span = {0, MISS};
        narrow(span, from.z() - (solid.height() + solid.gap()) / 2, ray.z(), (solid.height() - solid.gap()) / 2);
        if (solid.round()) {
            double flat = Math.sqrt(ray.x() * ray.x() + ray.y() * ray.y());
            double along = (from.x() * ray.x() + from.y() * ray.y()) / flat;
            double aside = (from.x() * ray.y() - from.y() * ray.x()) / flat;
            narrow(span, along, flat, Math.sqrt(solid.halfLength() * solid.halfLength() - aside * aside));
        } else {
            narrow(span, from.x(), ray.x(), solid.halfLength());
            narrow(span, from.y(), ray.y(), solid.halfWidth());
        }
        return span[0] <= span[1] ? span[0] : MISS;
    }

    /** Keeps the part of a span of t in which |start + t·rate| ≤ half. A NaN, from a miss, empties it. */
    private static void narrow(double[] span, double start, double rate, double half) {
        if (rate == 0) {
            span[1] = Math.abs(start) <= half ? span[1] : -1;
        } else {
            span[0] = Math.max(span[0], (-start - Math.copySign(half, rate)) / rate);
            span[1] = Math.min(span[1], (-start + Math.copySign(half, rate)) / rate);
        }
    }

    /** Visits every cell that the ray crosses, in order. */
    private double toWall(OccupancyMap map, Vector3 ray, double limit) {
        int i = map.column(origin.x());
        int j = map.row(origin.y());
        int stepI = ray.x() > 0 ? 1 : -1;
        int stepJ = ray.y() > 0 ? 1 : -1;
        double perColumn = map.resolution() / Math.abs(ray.x());
        double perRow = map.resolution() / Math.abs(ray.y());
        double nextColumn = ray.x() == 0 ? MISS : (map.centre(i, j).x() - origin.x()) / ray.x() + perColumn / 2;
        double nextRow = ray.y() == 0 ? MISS : (map.centre(i, j).y() - origin.y()) / ray.y() + perRow / 2;
        for (double travelled = 0; travelled <= limit; ) {
            if (map.occupancy(i, j) == OccupancyMap.OCCUPIED) {
                return travelled + INTO_WALL;
            }
            if ((stepI > 0 ? i >= map.width() : i < 0) || (stepJ > 0 ? j >= map.height() : j < 0)) {
                break;
            }
            travelled = Math.min(nextColumn, nextRow);
            if (nextColumn < nextRow) {
                i += stepI;
                nextColumn += perColumn;
            } else {
                j += stepJ;
                nextRow += perRow;
            }
        }
        return MISS;
    }
}

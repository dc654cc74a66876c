package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * What lies under a level's lanes, in Open-RMF's frame: walls, doors, the building's drawing and an occupancy map.
 *
 * @hidden
 */
public final class LevelPlan {
    static final LevelPlan EMPTY = new LevelPlan(List.of(), List.of(), null, null);

    /** Metres. No wall is nearer to a lane than the first, and from beyond the second some wall is always in between. */
    private static final double NEAREST_WALL = 0.1;

    private static final double FARTHEST_LOOK = 10;

    /** An image file, and what takes its (pixel x, −pixel y) to Open-RMF's frame. The file may be missing. */
    public record Sheet(Path file, Similarity toRmf) {}

    /** A robot's map, and what takes Open-RMF's frame to the map's. */
    public record RobotMap(OccupancyMap map, Similarity fromRmf) {}

    private final List<Segment> walls;
    private final List<Segment> doors;
    private final @Nullable Sheet drawing;
    private final @Nullable RobotMap robotMap;
    private final @Nullable BoxTree wallTree;
    private final List<String> notes;

    LevelPlan(List<Segment> walls, List<Segment> doors, @Nullable Sheet drawing, @Nullable RobotMap robotMap) {
        boolean missing = drawing != null && !Files.isRegularFile(drawing.file);
        this.walls = walls;
        this.doors = doors;
        this.drawing = missing ? null : drawing;
        this.robotMap = robotMap;
        wallTree = walls.isEmpty()
                ? null
                : new BoxTree(walls.stream().map(LevelPlan::box).toList());
        notes = drawing != null && missing
                ? List.of("The drawing " + Text.quote(String.valueOf(drawing.file.getFileName()))
                        + " is not beside the building file, so the charts leave it out.")
                : List.of();
    }

    LevelPlan withMap(OccupancyMap map, Similarity fromRmf) {
        return new LevelPlan(walls, doors, drawing, new RobotMap(map, fromRmf));
    }

    public List<Segment> walls() {
        return walls;
    }

    public List<Segment> doors() {
        return doors;
    }

    /** Empty also if its file is missing. */
    public Optional<Sheet> drawing() {
        return Optional.ofNullable(drawing);
    }

    public Optional<RobotMap> robotMap() {
        return Optional.ofNullable(robotMap);
    }

    /** What a chart cannot show, a sentence each. */
    public List<String> notes() {
        return notes;
    }

    /** Whether a wall or an occupied cell lies between a position and a lane that is {@code distance} away. */
    boolean separates(Point position, Lane lane, double distance) {
        if (distance < NEAREST_WALL || distance > FARTHEST_LOOK || (wallTree == null && robotMap == null)) {
            return false;
        }
        Segment sight = new Segment(position, lane.segment().nearestTo(position));
        return (wallTree != null && crossesWall(sight, wallTree)) || (robotMap != null && crossesCell(sight, robotMap));
    }

    private boolean crossesWall(Segment sight, BoxTree tree) {
        Envelope box = box(sight);
        IntArrayList near = new IntArrayList();
        tree.search(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), near);
        for (int i = 0; i < near.size(); i++) {
            Segment wall = walls.get(near.getInt(i));
            if (straddles(wall, sight) && straddles(sight, wall)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the other's ends lie on both sides of the line, or one of them on it. */
    private static boolean straddles(Segment line, Segment other) {
        Point direction = line.end().minus(line.start());
        return Math.signum(direction.cross(other.start().minus(line.start())))
                != Math.signum(direction.cross(other.end().minus(line.start())));
    }

    private static boolean crossesCell(Segment sight, RobotMap robot) {
        Segment onMap = new Segment(robot.fromRmf.apply(sight.start()), robot.fromRmf.apply(sight.end()));
        int steps = (int) Math.min(Limits.SIMULATED_STEPS, Math.ceil(2 * onMap.length() / robot.map.resolution()));
        return IntStream.range(0, steps)
                .mapToObj(step -> onMap.at((double) step / steps))
                .anyMatch(point -> robot.map.contains(point) && robot.map.occupancyAt(point) == OccupancyMap.OCCUPIED);
    }

    private static Envelope box(Segment line) {
        return new Envelope(
                line.start().x(), line.end().x(), line.start().y(), line.end().y());
    }
}

package io.github.navlab.replay;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the robot's own body in one source's marks: places in the robot's frame that nearly every message marks. Inside
 * the footprint that is enough. Outside it, the robot must have moved, and the marks must not be part of a wall.
 */
final class BodyFinder {
    private static final double CELL = 0.05;
    /** The body is sought up to this far outside the footprint, in metres, and never beyond the second figure. */
    private static final double OVERHANG = 0.4, FARTHEST = 5;

    private static final double NEARLY_ALWAYS = 0.8;
    /** A wall beside the robot is marked at least this often all the way to the edge of the search. */
    private static final double OFTEN = 0.3;
    /** A message counts as moving if the sensor has gone this many metres or radians since the last that did. */
    private static final double STEP = 0.05;

    private static final int FEWEST_MESSAGES = 10;

    /** The places that an earlier run found. */
    final BitSet known;

    private final List<Point> footprint;
    private final int half;
    private final int width;
    private final int[] inAll;
    private final int[] inMoving;
    private final int[] lastMessage;
    private final BitSet lethal = new BitSet();
    private int messages;
    private int moving;
    private double time = Double.NEGATIVE_INFINITY;
    private Pose lastMoving = Pose.IDENTITY;
    private Pose toRobot = Pose.IDENTITY;
    private boolean isMoving;

    BodyFinder(List<Point> footprint, BitSet known) {
        this.footprint = footprint;
        this.known = known;
        double radius = footprint.stream().mapToDouble(Point::length).max().orElse(0);
        half = (int) Math.ceil(Math.min(FARTHEST, radius + OVERHANG) / CELL);
        width = 2 * half + 2;
        inAll = new int[width * width];
        inMoving = new int[inAll.length];
        lastMessage = new int[inAll.length];
    }

    /** Notes a marked point, and gives its place in the robot's frame; -1 if it is far from the robot. */
    int note(Feed.Origin origin, float x, float y, float z) {
        if (origin.time() > time) {
            start(origin);
        }
        Vector3 robot = origin.robot().position();
        // Twice the square's half side holds it however the robot is turned.
        boolean isNear = Math.abs(x - robot.x()) < 2 * half * CELL && Math.abs(y - robot.y()) < 2 * half * CELL;
        return isNear
                ? noteNear((origin.time() == time ? toRobot : origin.robot().inverse()).apply(new Vector3(x, y, z)))
                : -1;
    }

    private int noteNear(Vector3 local) {
        if (!(Math.abs(local.x()) < half * CELL && Math.abs(local.y()) < half * CELL)) {
            return -1;
        }
        int row = (int) (local.y() / CELL + half + 1);
        int place = row * width + (int) (local.x() / CELL + half + 1);
        // Noise moves a point between neighbouring places, so each of them counts it.
        for (int n = 0; n < 9; n++) {
            int near = neighbour(place, n);
            if (lastMessage[near] != messages) {
                lastMessage[near] = messages;
                inAll[near]++;
                inMoving[near] += isMoving ? 1 : 0;
            }
        }
        return place;
    }

    /** Notes that a mark from this place has made a cell lethal. */
    void noteLethal(int place) {
        lethal.set(place);
    }

    /** The places of the body; none unless it has made a cell lethal. */
    BitSet find() {
        BitSet walls = walls();
        BitSet body = new BitSet();
        for (int place = 0; place < inAll.length && messages >= FEWEST_MESSAGES; place++) {
            boolean ridesAlong = moving >= FEWEST_MESSAGES && inMoving[place] >= NEARLY_ALWAYS * moving;
            if ((ridesAlong && !walls.get(place)) || (inAll[place] >= NEARLY_ALWAYS * messages && isInside(place))) {
                body.set(place);
            }
        }
        return body.intersects(lethal) ? body : new BitSet();
    }

    private void start(Feed.Origin origin) {
        time = origin.time();
        messages++;
        toRobot = origin.robot().inverse();
        Pose step = toRobot.times(lastMoving);
        isMoving = step.position().length() >= STEP || Math.abs(step.rotation().yaw()) >= STEP;
        if (isMoving) {
            moving++;
            lastMoving = origin.robot();
        }
    }

    /** The places that are often marked, and joined to the edge of the search by others that are. */
    private BitSet walls() {
        BitSet walls = new BitSet();
        IntArrayList pending = new IntArrayList();
        for (int n = 0; n < width; n++) {
            pending.addAll(IntArrayList.of(n, n * width, n * width + width - 1, (width - 1) * width + n));
        }
        while (!pending.isEmpty()) {
            int place = pending.popInt();
            if (!walls.get(place) && inMoving[place] > OFTEN * moving) {
                walls.set(place);
                for (int n = 0; n < 9; n++) {
                    pending.add(neighbour(place, n));
                }
            }
        }
        return walls;
    }

    private int neighbour(int place, int n) {
        return Math.max(0, Math.min(inAll.length - 1, place + (n / 3 - 1) * width + n % 3 - 1));
    }

    /** Nav2 takes a footprint to be convex. */
    private boolean isInside(int place) {
        int row = place / width;
        Point point = new Point((place % width - half - 0.5) * CELL, (row - half - 0.5) * CELL);
        double turns = 0;
        for (int i = 0; i < footprint.size(); i++) {
            Point corner = footprint.get(i);
            turns += Math.signum(
                    footprint.get((i + 1) % footprint.size()).minus(corner).cross(point.minus(corner)));
        }
        return Math.abs(turns) == footprint.size();
    }
}

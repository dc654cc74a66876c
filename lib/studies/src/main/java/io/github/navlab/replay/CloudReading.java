package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A point cloud. As evidence it is a depth image, with the nearest return in each direction of its {@link FieldOfView}.
 * A cloud has no point for a beam that met nothing, so an empty direction counts only where the sensor is known to see.
 */
final class CloudReading extends Reading {
    /** The depth image of a dense cloud takes only every so many points. These divide no usual width or number of rings. */
    private static final int[] STRIDES = {23, 13, 7};
    /** It keeps at least this many points for each direction, on average. */
    private static final int POINTS_PER_DIRECTION = 3;
    /** No sensor is taken to see fewer directions than a camera of 60° by 45°. */
    private static final int CAMERA_DIRECTIONS = 60 * 45;
    /** The most directions, either way, within which all returns must be clear of a point. */
    private static final int MOST_BESIDE = 8;

    /** Seen at a smaller slope than this, a table's top may hide between two rings of a lidar. */
    private static final double EDGE_ON = 0.17;
    /** The heights at which beams over a cell are sought, in metres. */
    private static final double HEIGHT_STEP = 0.05, TALLEST = 2;

    /** For each direction, the range of the nearest return above the floor, and one more than some point's index. */
    private static final class Image {
        final float[] nearest = new float[FieldOfView.DIRECTIONS];
        final int[] sample = new int[FieldOfView.DIRECTIONS];
        /** For each bearing, if the sensor's place is unknown. */
        final float[] nearestFloor = new float[FieldOfView.COLUMNS];
    }

    /** False if the cloud's frame does not tell where the sensor is, and the robot's pose stands in for it. */
    final boolean knowsSensor;

    private final float[] xyz;
    private final FieldOfView view;
    private final Pose toView;
    private @Nullable Image image;
    private @Nullable FloorPlane floor;

    CloudReading(SensorTopic topic, long stamp, Pose sensor, float[] xyz, FieldOfView view, boolean knowsSensor) {
        super(topic, stamp, sensor);
        this.knowsSensor = knowsSensor;
        this.xyz = xyz;
        this.view = view;
        toView = view.from(sensor);
    }

    @Override
    CostmapProbe.Message newMessage(double time, Pose origin, boolean missesAsInf) {
        // The view is learnt from the clouds that show an object, before any is asked whether it has gone.
        image();
        return new CostmapProbe.Message(time, origin, xyz, size(), false);
    }

    @Override
    int size() {
        return xyz.length / 3;
    }

    @Override
    Beam beam(int index) {
        return new Beam(Echo.RETURN, point(index));
    }

    @Override
    FloorPlane floor() {
        if (floor == null) {
            floor = FloorPlane.fit(xyz, sensor.position());
        }
        return floor;
    }

    @Override
    Sight look(Mark mark, Reading previous) {
        Image depths = image();
        Vector3 local = toView.apply(mark.point());
        int middle = FieldOfView.direction(local);
        double range = local.length();
        boolean isBetweenBeams = !view.hasSeen(middle);
        if (isBetweenBeams && !view.isNearBeam(middle)) {
            return Sight.NOTHING;
        }
        int beside = (int) Math.min(MOST_BESIDE, Math.ceil(SIDE_MARGIN / (range * FieldOfView.STEP)));
        beside = Math.max(FieldOfView.WIDEST_GAP, beside);
        Sight sight = compare(depths.nearest[middle], range);
        for (int up = -beside; up <= beside && sight == Sight.GONE; up++) {
            for (int left = -beside; left <= beside && sight == Sight.GONE; left++) {
                sight = compare(depths.nearest[FieldOfView.beside(middle, left, up)], range);
            }
        }
        if (sight != Sight.GONE || (!isBetweenBeams && mark.isFrom(topic) && mark.wasSeenFrom(sensor))) {
            return sight;
        }
        if (!knowsSensor) {
            return mark.isFrom(topic) && seesFloorBefore(middle, local) ? Sight.GONE : Sight.NOTHING;
        }
        // Where the sensor may be blind, only real beams on all sides show that the way is clear.
        boolean wouldShow = mark.isFrom(topic) && view.reaches(range, mark.range());
        IntPredicate hasBeam = wouldShow ? view::hasSeen : near -> depths.sample[near] != 0;
        boolean isEdgeOn = Math.abs(local.z()) < EDGE_ON * range && mark.isFlat();
        boolean isLookedAt = FieldOfView.surrounds(middle, hasBeam)
                && (mark.isFrom(topic) || hasBeam.test(middle))
                && (!isEdgeOn || FieldOfView.isDense(middle, hasBeam));
        return isLookedAt ? Sight.GONE : Sight.NOTHING;
    }

    /** Wherever a sensor is, what stands on the floor that it sees is in its view. */
    private boolean seesFloorBefore(int direction, Vector3 local) {
        return IntStream.of(-FieldOfView.WIDEST_GAP, FieldOfView.WIDEST_GAP)
                .mapToDouble(left -> image().nearestFloor[FieldOfView.column(FieldOfView.beside(direction, left, 0))])
                .allMatch(range -> range > 0 && range < local.xy().length());
    }

    private static Sight compare(float nearest, double range) {
        if (nearest == 0 || nearest > range + DEPTH_MARGIN) {
            return Sight.GONE;
        }
        return nearest > range - DEPTH_MARGIN ? Sight.THERE : Sight.NOTHING;
    }

    @Override
    List<Beam> beamsTowards(Vector3 point) {
        List<Beam> beams = new ArrayList<>();
        addBeam(point, beams);
        for (double height = HEIGHT_STEP / 2; height < TALLEST; height += HEIGHT_STEP) {
            addBeam(new Vector3(point.x(), point.y(), height), beams);
        }
        return beams;
    }

    @Override
    boolean aimsAt(Vector3 point) {
        return image().sample[FieldOfView.direction(toView.apply(point))] != 0;
    }

    private void addBeam(Vector3 through, List<Beam> beams) {
        int sample = image().sample[FieldOfView.direction(toView.apply(through))];
        if (sample != 0) {
            beams.add(beam(sample - 1));
        }
    }

    private Image image() {
        if (image == null) {
            Image depths = new Image();
            FloorPlane ground = floor();
            for (int i = 0, stride = stride(); i < size(); i += stride) {
                Vector3 point = point(i);
                Vector3 local = toView.apply(point);
                int direction = FieldOfView.direction(local);
                float range = (float) Math.sqrt(local.dot(local));
                view.note(direction, range);
                depths.sample[direction] = i + 1;
                // The floor hides nothing that stands on it.
                float old = depths.nearest[direction];
                if ((old == 0 || range < old) && !ground.surelyHolds(point.x(), point.y(), point.z())) {
                    depths.nearest[direction] = range;
                }
                if (!knowsSensor && ground.holds(point.x(), point.y(), point.z())) {
                    int column = FieldOfView.column(direction);
                    depths.nearestFloor[column] =
                            depths.nearestFloor[column] == 0 ? range : Math.min(range, depths.nearestFloor[column]);
                }
            }
            image = depths;
        }
        return image;
    }

    private int stride() {
        int directions = Math.max(CAMERA_DIRECTIONS, view.directionsSeen());
        return Arrays.stream(STRIDES)
                .filter(stride -> size() / stride >= POINTS_PER_DIRECTION * directions)
                .findFirst()
                .orElse(1);
    }

    private Vector3 point(int index) {
        return new Vector3(xyz[3 * index], xyz[3 * index + 1], xyz[3 * index + 2]);
    }
}

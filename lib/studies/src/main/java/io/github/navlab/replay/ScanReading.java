package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.recording.ScanMessage;
import java.util.Arrays;
import java.util.List;

/** A laser scan. It shows only what lies in its plane, or what its plane has just swept across. */
final class ScanReading extends Reading {
    /** With {@code inf_is_valid}, Nav2 ends a miss this far short of {@code range_max}. */
    private static final float SHORT_OF_MAXIMUM = 0.0001f;
    /** A beam goes through a point that is at most this far from its plane, in metres. */
    private static final double PLANE_MARGIN = 0.02;
    /** A tilting laser has looked at a point between two scans that are at most this far apart there. */
    private static final double WIDEST_SWEEP = 0.2;

    /** The same for a point of an upright surface, which cannot hide between the scans as a table's top can. */
    private static final double WIDEST_SWEEP_IF_UPRIGHT = 0.4;
    /** A miss proves nothing near the end of a laser's range, where a real surface may give no return. */
    private static final double RELIABLE_SHARE = 0.8;
    /** Lasers that report a miss as 0 or NaN are often weaker than their {@code range_max} says. */
    private static final double RELIABLE_WITHOUT_INF = 4;

    /** Where a miss is drawn to, in metres, if {@code range_max} is no usable number. */
    private static final double FARTHEST_MISS = 1000;

    /** The returns, and after them the ends of the misses. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Points(float[] xyz, int returns) {}

    private final ScanMessage scan;
    private final Pose toSensor;
    private final double[] directions;
    private final Points asRecorded;

    ScanReading(SensorTopic topic, ScanMessage scan, Pose pose, double[] directions) {
        super(topic, scan.stamp, pose);
        this.scan = scan;
        this.directions = directions;
        toSensor = pose.inverse();
        // Readings are made on the thread that has time to spare.
        asRecorded = points(false);
    }

    @Override
    CostmapProbe.Message newMessage(double time, Pose origin, boolean missesAsInf) {
        Points points = missesAsInf ? points(true) : asRecorded;
        return new CostmapProbe.Message(time, origin, points.xyz, points.returns, true);
    }

    private Points points(boolean missesAsInf) {
        float[] xyz = new float[3 * size()];
        int hits = putReturns(xyz, missesAsInf);
        int length = hits < xyz.length && Double.isFinite(missRange()) ? putMisses(xyz, hits, missesAsInf) : hits;
        return new Points(length == xyz.length ? xyz : Arrays.copyOf(xyz, length), hits / 3);
    }

    private int putReturns(float[] xyz, boolean missesAsInf) {
        int length = 0;
        for (int i = 0; i < size(); i++) {
            float range = scan.ranges[i];
            // Where range_min is 0, Nav2 takes a range of 0 for a return at the sensor.
            if (range >= scan.rangeMin && range < scan.rangeMax && (range != 0 || !missesAsInf)) {
                length = put(xyz, length, i, range);
            }
        }
        return length;
    }

    private int putMisses(float[] xyz, int length, boolean missesAsInf) {
        for (int i = 0; i < size(); i++) {
            if (scan.ranges[i] == Float.POSITIVE_INFINITY
                    || (missesAsInf && echo(i) != Echo.RETURN && echo(i) != Echo.TOO_CLOSE)) {
                length = put(xyz, length, i, missRange());
            }
        }
        return length;
    }

    @Override
    int size() {
        return directions.length / 2;
    }

    @Override
    Beam beam(int index) {
        Echo echo = echo(index);
        return new Beam(
                echo,
                end(
                        index,
                        echo == Echo.RETURN
                                ? scan.ranges[index]
                                : Math.abs(scan.rangeMax) < FARTHEST_MISS ? scan.rangeMax : FARTHEST_MISS));
    }

    @Override
    double missRange() {
        return scan.rangeMax - SHORT_OF_MAXIMUM;
    }

    @Override
    Sight look(Mark mark, Reading previous) {
        Vector3 local = toSensor.apply(mark.pointNear(heightOver(mark.point())));
        if (Math.abs(local.z()) <= PLANE_MARGIN) {
            return lookInPlane(mark, local);
        }
        if (!mark.isFrom(topic) || !(previous instanceof ScanReading before)) {
            return Sight.NOTHING;
        }
        Vector3 earlier = before.toSensor.apply(mark.point());
        boolean swept = earlier.z() * local.z() < 0
                && Math.abs(earlier.z() - local.z()) <= (mark.isFlat() ? WIDEST_SWEEP : WIDEST_SWEEP_IF_UPRIGHT);
        return swept && lookInPlane(mark, local) == Sight.GONE && before.lookInPlane(mark, earlier) == Sight.GONE
                ? Sight.GONE
                : Sight.NOTHING;
    }

    private Sight lookInPlane(Mark mark, Vector3 local) {
        double range = Math.sqrt(local.x() * local.x() + local.y() * local.y());
        int middle = range >= scan.rangeMin && range <= scan.rangeMax ? beamAt(local) : -1;
        if (middle < 0) {
            return Sight.NOTHING;
        }
        double step = Math.abs(scan.angleIncrement);
        int beside = (int) Math.min(size() / 2.0, Math.ceil(SIDE_MARGIN / (range * step)));
        boolean isCircle = (size() + 1) * step >= 2 * Math.PI;
        // From the middle outwards, since most looks end at the first beam.
        for (int n = 0; n <= 2 * beside; n++) {
            int i = middle + (n % 2 == 0 ? n / 2 : -(n + 1) / 2);
            i = isCircle ? Math.floorMod(i, size()) : i;
            Sight sight = i < 0 || i >= size() ? Sight.GONE : lookAlong(i, range, mark);
            if (sight != Sight.GONE) {
                return sight;
            }
        }
        return isCircle || (middle > 0 && middle < size() - 1) ? Sight.GONE : Sight.NOTHING;
    }

    private Sight lookAlong(int beam, double range, Mark mark) {
        Echo echo = echo(beam);
        if (echo == Echo.RETURN) {
            double beyond = scan.ranges[beam] - range;
            return beyond > DEPTH_MARGIN ? Sight.GONE : beyond > -DEPTH_MARGIN ? Sight.THERE : Sight.NOTHING;
        }
        boolean saysFar = echo == Echo.INF || echo == Echo.MAXIMUM;
        double reliable = Math.min(RELIABLE_SHARE * scan.rangeMax, saysFar ? scan.rangeMax : RELIABLE_WITHOUT_INF);
        boolean proves = mark.isFrom(topic)
                ? range <= reliable || range <= mark.range() + PLANE_MARGIN
                : saysFar && range <= reliable;
        return proves && echo != Echo.TOO_CLOSE ? Sight.GONE : Sight.NOTHING;
    }

    @Override
    List<Beam> beamsTowards(Vector3 point) {
        int index = beamAt(toSensor.apply(new Vector3(point.x(), point.y(), heightOver(point))));
        return index < 0 ? List.of() : List.of(beam(index));
    }

    @Override
    boolean aimsAt(Vector3 point) {
        return Math.abs(toSensor.apply(point).z()) <= PLANE_MARGIN;
    }

    /** The height at which the plane passes over or under a point; for an upright plane, the point's own. */
    private double heightOver(Vector3 point) {
        double up = toSensor.rotation().get(2, 2);
        return up == 0 ? point.z() : point.z() - toSensor.apply(point).z() / up;
    }

    /** The beam nearest to a direction in the sensor's frame; -1 outside the arc. */
    private int beamAt(Vector3 local) {
        double turn = 2 * Math.PI / Math.abs(scan.angleIncrement);
        double index = (angle(local.y(), local.x()) - scan.angleMin) / scan.angleIncrement + 0.5;
        index -= turn * Math.floor(index / turn);
        return index < size() ? (int) index : -1;
    }

    private Echo echo(int beam) {
        float range = scan.ranges[beam];
        if (range >= scan.rangeMin && range < scan.rangeMax && range != 0) {
            return Echo.RETURN;
        }
        if (range >= scan.rangeMax) {
            return range == Float.POSITIVE_INFINITY ? Echo.INF : Echo.MAXIMUM;
        }
        return range == 0 ? Echo.ZERO : Float.isNaN(range) ? Echo.NAN : Echo.TOO_CLOSE;
    }

    private Vector3 end(int beam, double range) {
        return sensor.apply(
                new Vector3((float) (range * directions[2 * beam]), (float) (range * directions[2 * beam + 1]), 0));
    }

    /** Appends the same point as {@link #end} gives, if it is finite. This runs for every beam, so it makes no object. */
    private int put(float[] xyz, int at, int beam, double range) {
        double x = (float) (range * directions[2 * beam]);
        double y = (float) (range * directions[2 * beam + 1]);
        Rotation turn = sensor.rotation();
        xyz[at] = (float)
                (turn.get(0, 0) * x + turn.get(0, 1) * y + sensor.position().x());
        xyz[at + 1] = (float)
                (turn.get(1, 0) * x + turn.get(1, 1) * y + sensor.position().y());
        xyz[at + 2] = (float)
                (turn.get(2, 0) * x + turn.get(2, 1) * y + sensor.position().z());
        return Float.isFinite(xyz[at] + xyz[at + 1] + xyz[at + 2]) ? at + 3 : at;
    }
}

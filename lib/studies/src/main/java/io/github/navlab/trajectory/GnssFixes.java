package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import org.jspecify.annotations.Nullable;

/** Turns one source's GNSS fixes into metres east, north and up of its first fix, and counts what is missing. */
final class GnssFixes {
    /** Metres within which an altitude is zero, and beyond which a height adds to an error. */
    private static final double ZERO_ALTITUDE = 0.01;

    private static final double SOME_HEIGHT = 0.2;
    private static final double EARTH_DIAMETER = 12_742_000;

    private @Nullable GeodeticPoint origin;
    private double lastAltitude = Double.NaN;
    private long withoutFix;
    private long withoutAltitude;

    /** The same trajectory in metres, if its positions are latitude, longitude and altitude. */
    static Trajectory convert(Trajectory degrees, boolean latitudeFirst) {
        GnssFixes fixes = new GnssFixes();
        TrajectoryBuilder metres = degrees.rebuilder();
        for (int i = 0; i < degrees.size(); i++) {
            Vector3 p = degrees.position(i);
            double latitude = latitudeFirst ? p.x() : p.y();
            double longitude = latitudeFirst ? p.y() : p.x();
            if (!GeodeticPoint.inRange(latitude, longitude)) {
                throw new InputException(degrees.name() + " has the position " + Wording.position(p) + ", which is no "
                        + (latitudeFirst ? "latitude and longitude" : "longitude and latitude")
                        + " in degrees. Check the order of the two.");
            }
            if (fixes.accepts(true, latitude, longitude)) {
                metres.addLike(
                        degrees,
                        degrees.time(i),
                        new Pose(degrees.rotation(i), fixes.local(latitude, longitude, p.z())));
            }
        }
        return fixes.finish(metres, "row").build();
    }

    /** Whether {@code path} is GNSS fixes whose altitudes are all zero, while {@code other} has heights. */
    static boolean lacksHeights(Trajectory path, Trajectory other) {
        return path.origin().isPresent()
                && largestAltitude(path) < ZERO_ALTITUDE
                && largestAltitude(other) > SOME_HEIGHT;
    }

    /** Whether this is a fix; if not, it is counted. A receiver without a fix may also write NaN, or two zeros. */
    boolean accepts(boolean claimed, double latitude, double longitude) {
        boolean fix = claimed && !Double.isNaN(latitude + longitude) && (latitude != 0 || longitude != 0);
        withoutFix += fix ? 0 : 1;
        return fix;
    }

    /** A fix whose altitude is NaN keeps the altitude before it; those at the start take the first that is known. */
    Vector3 local(double latitude, double longitude, double altitude) {
        if (!Double.isFinite(altitude)) {
            withoutAltitude++;
        } else {
            if (origin != null && Double.isNaN(lastAltitude)) {
                origin = new GeodeticPoint(origin.latitudeDegrees(), origin.longitudeDegrees(), altitude);
            }
            lastAltitude = altitude;
        }
        GeodeticPoint place = new GeodeticPoint(latitude, longitude, Double.isNaN(lastAltitude) ? 0 : lastAltitude);
        origin = origin == null ? place : origin;
        return origin.eastNorthUp(place);
    }

    /** Gives the poses their origin and warnings; {@code item} is what the source consists of, such as "message". */
    TrajectoryBuilder finish(TrajectoryBuilder poses, String item) {
        String name = poses.provenance.name();
        if (origin == null && withoutFix > 0) {
            throw new InputException(name + " has " + Text.count(withoutFix, item)
                    + ", and none has a GNSS fix. Check the receiver and its view of the sky.");
        }
        if (withoutFix > 0) {
            poses.warn(name + ": left out " + Text.count(withoutFix, item) + " without a GNSS fix.");
        }
        if (withoutAltitude > 0) {
            poses.warn(name + ": the altitude is missing in " + Text.count(withoutAltitude, item)
                    + ", so the height is held constant there.");
        }
        poses.provenance = origin == null ? poses.provenance : poses.provenance.about(origin);
        return poses;
    }

    /** Above the ellipsoid, which curves away below the origin's plane; without an origin, above the first pose. */
    private static double largestAltitude(Trajectory path) {
        GeodeticPoint origin = path.provenance.origin();
        double largest = 0;
        for (Vector3 p : path.downsampled(PoseFilters.SAMPLE).positions()) {
            double drop = (p.x() * p.x() + p.y() * p.y()) / EARTH_DIAMETER;
            // The Earth is no sphere, so the drop is only good to a hundredth.
            largest = Math.max(
                    largest,
                    origin == null
                            ? Math.abs(p.z() - path.position(0).z())
                            : Math.abs(origin.altitude() + p.z() + drop) - drop / 100);
        }
        return largest;
    }
}

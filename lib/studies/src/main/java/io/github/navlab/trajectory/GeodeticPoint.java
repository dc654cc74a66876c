package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;

/**
 * A place on Earth, on the WGS 84 ellipsoid that GNSS receivers use.
 *
 * @param latitudeDegrees north of the equator, from −90 to 90
 * @param longitudeDegrees east of Greenwich, from −180 to 360
 * @param altitude in metres above the ellipsoid
 */
public record GeodeticPoint(double latitudeDegrees, double longitudeDegrees, double altitude) {
    private static final double EQUATOR_RADIUS = 6_378_137;
    private static final double FLATTENING = 1 / 298.257223563;
    private static final double ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);

    public GeodeticPoint {
        if (!inRange(latitudeDegrees, longitudeDegrees) || !Double.isFinite(altitude)) {
            throw new InputException("latitude " + Text.given(latitudeDegrees) + ", longitude "
                    + Text.given(longitudeDegrees) + " and altitude " + Text.given(altitude)
                    + " are no place on Earth. Give degrees, with a latitude from -90 to 90, and metres.");
        }
    }

    /** How many metres east, north and up {@code place} lies from here. */
    public Vector3 eastNorthUp(GeodeticPoint place) {
        return axes().inverse().apply(place.earthCentred().minus(earthCentred()));
    }

    @Override
    public String toString() {
        return Text.format(
                "latitude %.8f°, longitude %.8f°, altitude %s m",
                latitudeDegrees, longitudeDegrees, Text.coordinate(altitude));
    }

    static boolean inRange(double latitudeDegrees, double longitudeDegrees) {
        return Math.abs(latitudeDegrees) <= 90 && longitudeDegrees >= -180 && longitudeDegrees <= 360;
    }

    /** The east, north and up axes here, as a pose in the Earth-centred frame. */
    Pose frame() {
        return new Pose(axes(), earthCentred());
    }

    private Rotation axes() {
        return Rotation.aboutZ(Math.toRadians(90 + longitudeDegrees))
                .times(Rotation.aboutX(Math.toRadians(90 - latitudeDegrees)));
    }

    private Vector3 earthCentred() {
        double latitude = Math.toRadians(latitudeDegrees);
        double longitude = Math.toRadians(longitudeDegrees);
        double sine = Math.sin(latitude);
        double normalRadius = EQUATOR_RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
        double fromAxis = (normalRadius + altitude) * Math.cos(latitude);
        return new Vector3(
                fromAxis * Math.cos(longitude),
                fromAxis * Math.sin(longitude),
                (normalRadius * (1 - ECCENTRICITY_SQUARED) + altitude) * sine);
    }
}

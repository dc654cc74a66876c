package io.github.navlab.recording;

/** A {@code NavSatFix}, as recorded: a stamp in nanoseconds, degrees, and metres above the WGS 84 ellipsoid or NaN. */
public record FixMessage(long stamp, String frame, int status, double latitude, double longitude, double altitude) {
    public static final String TYPE = "sensor_msgs/NavSatFix";

    private static final int COVARIANCE_ENTRIES = 9;

    /** Whether the receiver says that it has a position, and latitude and longitude are in their ranges. */
    public boolean hasFix() {
        return status >= 0 && Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360;
    }

    static FixMessage read(Wire message) {
        long stamp = message.stamp();
        String frame = message.frame();
        int status = (int) message.integer(1);
        message.integer(2); // service
        FixMessage fix = new FixMessage(stamp, frame, status, message.float64(), message.float64(), message.float64());
        message.skipDoubles(COVARIANCE_ENTRIES);
        message.integer(1); // position_covariance_type
        message.end();
        return fix;
    }
}

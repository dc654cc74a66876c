package io.github.navlab.recording;

/** A {@code LaserScan}, as recorded. Beam i points at {@code angleMin + i * angleIncrement}. */
public final class ScanMessage {
    public static final String TYPE = "sensor_msgs/LaserScan";

    /** The header's stamp, in nanoseconds. */
    public final long stamp;

    public final String frame;
    public final float angleMin;
    public final float angleIncrement;
    public final float rangeMin;
    public final float rangeMax;
    /** Metres, with any NaN, infinity or zero that the driver sent. The array is the receiver's to keep. */
    public final float[] ranges;

    ScanMessage(Wire message) {
        stamp = message.stamp();
        frame = message.frame();
        angleMin = message.float32();
        message.float32(); // angle_max
        angleIncrement = message.float32();
        message.float32(); // time_increment
        message.float32(); // scan_time
        rangeMin = message.float32();
        rangeMax = message.float32();
        var recorded = message.array(Float.BYTES).asFloatBuffer();
        ranges = new float[recorded.remaining()];
        recorded.get(ranges);
        message.array(Float.BYTES); // intensities
        message.end();
    }
}

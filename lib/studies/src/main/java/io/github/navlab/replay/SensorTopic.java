package io.github.navlab.replay;

import io.github.navlab.geometry.Pose;
import io.github.navlab.recording.CloudMessage;
import io.github.navlab.recording.ScanMessage;
import io.github.navlab.recording.TfTree;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One topic during one pass over a recording. It places each message in the global frame. */
final class SensorTopic {
    /** A message of {@code beams} ranges or points, counted from 1. Without TF at its stamp it has no reading. */
    record Arrival(
            SensorTopic topic,
            long stamp,
            long number,
            int beams,
            String frame,
            @Nullable Reading reading) {}

    /** Metres above z = 0. */
    private static final double LOWEST_SENSOR = 0.02;

    final String name;
    private final Frames frames;
    private final String baseFrame;
    private final String globalFrame;
    /** The {@code sensor_frame} of a source that reads it, or empty. */
    private final String sensorFrame;

    private long messages;
    private float[] placed = {};
    private double[] directions = {};
    private @Nullable ScanMessage directionsOf;
    private @Nullable FieldOfView view;

    SensorTopic(String name, Run run, String sensorFrame) {
        this.name = name;
        frames = run.frames;
        baseFrame = TfTree.frame(run.settings.text("robot_base_frame"));
        globalFrame = TfTree.frame(run.settings.text("global_frame"));
        this.sensorFrame = sensorFrame;
    }

    Arrival place(ScanMessage scan) {
        Pose pose = pose(scan.frame, scan.stamp);
        Reading reading = pose == null ? null : new ScanReading(this, scan, pose, directions(scan));
        return new Arrival(this, scan.stamp, ++messages, scan.ranges.length, scan.frame, reading);
    }

    Arrival place(CloudMessage cloud) {
        Pose pose = pose(cloud.frame, cloud.stamp);
        Reading reading = null;
        if (pose != null) {
            Pose named = sensorFrame.isEmpty() ? null : frames.at(sensorFrame, cloud.stamp);
            Pose robot = named == null && isNoSensor(TfTree.frame(cloud.frame), pose)
                    ? frames.at(baseFrame, cloud.stamp)
                    : null;
            Pose sensor = named != null ? named : robot != null ? robot : pose;
            view = view == null ? new FieldOfView(sensor.rotation()) : view;
            reading = new CloudReading(this, cloud.stamp, sensor, points(cloud, pose), view, robot == null);
        }
        return new Arrival(this, cloud.stamp, ++messages, cloud.size(), cloud.frame, reading);
    }

    /** A filter may have moved a cloud into a frame whose origin is not where its beams started. */
    private boolean isNoSensor(String frame, Pose pose) {
        return !baseFrame.equals(globalFrame)
                && (List.of(globalFrame, "odom", "map").contains(frame)
                        || (List.of(baseFrame, "base_link", "base_footprint").contains(frame)
                                && pose.position().z() < LOWEST_SENSOR));
    }

    private @Nullable Pose pose(String frame, long stamp) {
        if (messages == 0) {
            frames.require(frame, "the messages on " + name);
        }
        return frames.at(frame, stamp);
    }

    /** The cosine and sine of each beam, which are the same for nearly every scan. Without angles there are none. */
    private double[] directions(ScanMessage scan) {
        if (directionsOf == null
                || directionsOf.ranges.length != scan.ranges.length
                || directionsOf.angleMin != scan.angleMin
                || directionsOf.angleIncrement != scan.angleIncrement) {
            directionsOf = scan;
            directions = new double
                    [Double.isFinite((double) scan.angleMin + scan.angleIncrement) ? 2 * scan.ranges.length : 0];
            for (int i = 0; 2 * i < directions.length; i++) {
                double angle = scan.angleMin + i * (double) scan.angleIncrement;
                directions[2 * i] = Math.cos(angle);
                directions[2 * i + 1] = Math.sin(angle);
            }
        }
        return directions;
    }

    private float[] points(CloudMessage cloud, Pose pose) {
        placed = placed.length < 3 * cloud.size() ? new float[3 * cloud.size()] : placed;
        return Arrays.copyOf(placed, cloud.finitePoints(pose, placed));
    }
}

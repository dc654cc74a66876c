package io.github.navlab.trajectory;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.recording.FixMessage;
import io.github.navlab.recording.PoseTopics;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.RecordingFiles;
import java.nio.file.Path;
import java.util.Optional;

/** Makes a trajectory of a recording's topic. A recording cannot be edited, so bad poses are left out, and counted. */
final class RecordedPoses implements PoseTopics.Sink {
    private final TrajectoryBuilder poses;
    /** The poses whose quaternion is all zeros, as publishers of positions leave it; and GNSS fixes. */
    private final TrajectoryBuilder positions;

    private final GnssFixes fixes = new GnssFixes();
    private long invalid;
    private boolean gnss;

    private RecordedPoses(Provenance source) {
        poses = new TrajectoryBuilder(source, Trajectory.Clock.SECONDS);
        positions = new TrajectoryBuilder(source, Trajectory.Clock.SECONDS);
    }

    /** The only pose topic; if there are more or none, the error lists them. */
    static Trajectory read(Path path) {
        Recording recording = Recording.open(path);
        return read(recording, PoseTopics.only(recording));
    }

    static Trajectory read(Path path, String topic) {
        return read(Recording.open(path), topic);
    }

    /** Reads {@code RECORDING:/topic}, for places that take one word for a trajectory. */
    static Optional<Trajectory> readJoined(Path name) {
        return RecordingFiles.split(name).map(joined -> {
            Recording recording = Recording.open(joined.recording());
            return read(recording, joined.topic()).withName(recording.name() + ":" + joined.topic());
        });
    }

    private static Trajectory read(Recording recording, String topic) {
        RecordedPoses found = new RecordedPoses(new Provenance(topic, recording.files()));
        PoseTopics.read(recording, topic, found);
        found.fixes.finish(found.positions, "message");
        TrajectoryBuilder kept = found.poses.size() > 0 ? found.poses : found.positions;
        recording.warnings().forEach(kept::warn);
        long leftOut = found.invalid + (found.poses.size() > 0 ? found.positions.size() : 0);
        if (kept.size() == 0) {
            throw new InputException(Text.quote(topic) + " in " + recording.name()
                    + " has no pose whose values are finite. Check the node that publishes it.");
        }
        if (leftOut > 0) {
            kept.warn(topic + ": left out " + Text.count(leftOut, "pose")
                    + " with a zero quaternion or a value that is not finite.");
        }
        if (found.poses.size() == 0 && !found.gnss) {
            kept.warn(topic + ": every quaternion is zero, so only the positions are used.");
        }
        Trajectory read = kept.build();
        return read.size() > 1 && read.duration() == 0
                ? kept.warn(topic + ": every pose has the same stamp, so none can be matched by time.")
                        .build()
                : read;
    }

    @Override
    public void fix(FixMessage fix) {
        gnss = true;
        if (fixes.accepts(
                fix.hasFix() && GeodeticPoint.inRange(fix.latitude(), fix.longitude()),
                fix.latitude(),
                fix.longitude())) {
            positions.add(Recording.seconds(fix.stamp()), fixes.local(fix.latitude(), fix.longitude(), fix.altitude()));
        }
    }

    @Override
    public void accept(double time, double[] pose) {
        if (!PoseTopics.hasPosition(pose)) {
            invalid++;
        } else if (PoseTopics.hasRotation(pose)) {
            poses.add(time, pose[0], pose[1], pose[2], pose[3], pose[4], pose[5], pose[6]);
        } else {
            positions.add(time, new Vector3(pose[0], pose[1], pose[2]));
        }
    }
}

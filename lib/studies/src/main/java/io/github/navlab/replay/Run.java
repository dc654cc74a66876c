package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.recording.Recording;
import io.github.navlab.replay.SensorTopic.Arrival;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One costmap during one pass over a recording. The start is the earliest stamp of any source. Update k happens at
 * start + k / update_frequency, in whole nanoseconds, with the messages stamped up to then, until the last stamp.
 */
final class Run {
    /** Times that differ by less, in seconds, are equal. */
    static final double TICK = 1e-6;
    /** Of the scans between two updates, at most this many are looked at. */
    private static final int MOST_LOOKS = 64;

    final CostmapSettings settings;
    final boolean missesAsInf;
    final Frames frames;
    final CostmapProbe probe;
    final List<Feed> feeds = new ArrayList<>();
    final GhostTracker tracker;
    final double period;
    /** Each is called after every update, also one that is skipped. */
    final List<Consumer<Run>> watchers = new ArrayList<>();

    /** The updates so far; during an update, its number. */
    int updates;

    int skippedUpdates;
    /** The run ends after this update. */
    long lastUpdate = Long.MAX_VALUE;

    long start;
    PlanarPose robot = PlanarPose.ORIGIN;
    Pose toRobot = Pose.IDENTITY;

    private final Recording recording;
    private final String baseFrame;
    private final Optional<String> mapFrame;
    private final double frequency;
    private final List<GhostTracker.Look> looks = new ArrayList<>();
    private final Map<String, Reading> previous = new HashMap<>();
    private boolean started;
    private long newest;
    private long dueUpTo = Long.MIN_VALUE;
    private long late;
    private double time;

    /** {@code bodies} gives, by a source's key, the places of the robot's body that an earlier run found. */
    Run(Player player, CostmapSettings settings, boolean missesAsInf, Map<String, BitSet> bodies) {
        this.settings = settings;
        this.missesAsInf = missesAsInf;
        recording = player.recording;
        frequency = Limits.positive(settings.number("update_frequency"), "update_frequency");
        period = 1 / frequency;
        frames = player.frames(settings);
        baseFrame = settings.text("robot_base_frame");
        Optional<RecordedMap> map = player.map(settings);
        mapFrame = map.map(RecordedMap::frame).filter(frame -> settings.flag("rolling_window"));
        probe = new CostmapProbe(settings, map.map(RecordedMap::map).orElse(null));
        for (Block source : Block.enabledSources(settings)) {
            BodyFinder body = new BodyFinder(settings.footprint(), bodies.getOrDefault(source.key(""), new BitSet()));
            feeds.add(new Feed(this, source, player.topic(source), probe.inlet(source.layer(), source.name()), body));
        }
        if (feeds.stream().allMatch(feed -> feed.topic.isEmpty())) {
            throw new InputException("The costmap has no source to replay. Choose a costmap with an enabled"
                    + " ObstacleLayer, VoxelLayer or STVL that has observation_sources.");
        }
        frames.require(baseFrame, "the robot (" + SettingText.stated(settings, "robot_base_frame") + ")");
        feeds.stream()
                .filter(feed -> !feed.sensorFrame.isEmpty() && !feed.topic.isEmpty())
                .forEach(feed -> frames.require(feed.sensorFrame, feed.keys.key("sensor_frame")));
        tracker = new GhostTracker(this);
    }

    /** The seconds from the start to the current or last update. */
    double time() {
        return time;
    }

    double seconds(long stamp) {
        return (stamp - start) / 1e9;
    }

    /** The number of the last update at or before a time. */
    long updateAt(double seconds) {
        return (long) Math.floor((seconds + TICK) * frequency);
    }

    @Nullable
    Pose robotAt(long stamp) {
        return frames.at(baseFrame, stamp);
    }

    long nextStamp() {
        return start + Math.round(updates * 1e9 / frequency);
    }

    boolean isDue() {
        return started && !isOver() && nextStamp() <= dueUpTo;
    }

    boolean isOver() {
        return updates > lastUpdate;
    }

    /** A message is about to come, so the updates before its stamp are due. */
    void announce(Arrival arrival) {
        if (!reads(arrival) || isOver()) {
            return;
        }
        double gap = ((double) arrival.stamp() - newest) / 1e9;
        if (started && gap * frequency > Limits.SIMULATED_STEPS) {
            recording.warn(Text.format(
                    "the stamps jump by %s s at message %,d of %s. The replay %s there.",
                    Text.measured(gap), arrival.number(), arrival.topic().name, updates == 0 ? "starts" : "ends"));
            if (updates > 0) {
                lastUpdate = updates - 1L;
                return;
            }
            feeds.forEach(Feed::restart);
            looks.clear();
            started = false;
        }
        if (!started) {
            started = true;
            start = arrival.stamp();
            newest = start;
        }
        newest = Math.max(newest, arrival.stamp());
        dueUpTo = newest - 1;
    }

    void receive(Arrival arrival) {
        if (!reads(arrival) || isOver()) {
            return;
        }
        Reading before = previous.get(arrival.topic().name);
        boolean isLate = arrival.stamp() < (before == null ? start : before.stamp);
        late += isLate ? 1 : 0;
        for (Feed feed : feeds) {
            if (feed.topic.equals(arrival.topic().name) && isLate) {
                feed.skip();
            } else if (feed.topic.equals(arrival.topic().name)) {
                feed.receive(arrival);
            }
        }
        Reading reading = arrival.reading();
        if (reading != null && !isLate) {
            // Only the newest cloud is looked at, since each takes megabytes.
            looks.removeIf(look ->
                    reading instanceof CloudReading && look.reading().topic.equals(reading.topic));
            looks.subList(0, Math.max(0, looks.size() - MOST_LOOKS)).clear();
            looks.add(new GhostTracker.Look(
                    reading, before instanceof ScanReading ? before : reading, seconds(reading.stamp)));
            previous.put(arrival.topic().name, reading);
        }
    }

    /** No more messages come, so an update at the very last stamp is due too. */
    void allowLastUpdate() {
        dueUpTo = newest;
    }

    void update() {
        Limits.require(
                updates, Limits.REPLAY_UPDATES, "costmap updates", "Lower update_frequency, or cut the recording.");
        long stamp = nextStamp();
        time = seconds(stamp);
        feeds.forEach(Feed::beforeUpdate);
        Pose pose = robotAt(stamp);
        if (pose == null) {
            skippedUpdates++;
            tracker.afterSkippedUpdate();
        } else {
            robot = pose.toPlanar();
            toRobot = robot.inverse().toPose();
            mapFrame.map(frame -> frames.at(frame, stamp))
                    .ifPresent(map -> probe.placeMap(map.inverse().toPlanar()));
            probe.update(time, robot);
            feeds.forEach(feed -> feed.overdue += feed.inlet.isOverdue(time) ? 1 : 0);
            tracker.afterUpdate(looks);
        }
        looks.clear();
        watchers.forEach(watcher -> watcher.accept(this));
        updates++;
    }

    void finish() {
        if (!started) {
            throw recording.refusal("no scan or cloud of the costmap's sources could be read.");
        }
        if (skippedUpdates == updates && !isOver()) {
            throw recording.refusal(Text.format(
                    "TF has no pose of the robot at any update. The sensors' stamps run from %.1f to %.1f s, and %s."
                            + " Check that the sensors and TF use one clock.",
                    Recording.seconds(start), Recording.seconds(newest), frames.coverage(baseFrame)));
        }
        if (late > 0) {
            recording.warn("skipped " + Text.count(late, "message") + " whose stamps go back in time.");
        }
        tracker.finish();
    }

    private boolean reads(Arrival arrival) {
        for (Feed feed : feeds) {
            if (feed.topic.equals(arrival.topic().name)) {
                return true;
            }
        }
        return false;
    }
}

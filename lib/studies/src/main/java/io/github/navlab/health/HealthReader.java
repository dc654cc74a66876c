package io.github.navlab.health;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.recording.GridMessage;
import io.github.navlab.recording.Messages;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.ScanMessage;
import io.github.navlab.recording.TfChain;
import io.github.navlab.recording.TfTree;
import io.github.navlab.replay.RecordedMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes from a recording all that {@link LocalisationHealth} needs. Each scan is matched as it is read, and not kept. */
final class HealthReader {
    /** A scan's fit together with its returns. */
    record Kept(ScanFit fit, Returns returns) {}

    /** A recorded map may hold probabilities. map_saver calls a cell occupied from this percentage on. */
    private static final int OCCUPIED_PERCENT = 65;
    /** In metres. Finer cells would take long to search, and no laser is that exact. */
    private static final double FINEST_MAP = 0.002;

    final Recording recording;
    final String scanTopic;
    final RobotFrames frames;
    final TfChain robot;
    final List<ScanFit> scans = new ArrayList<>();
    final List<OdomCorrection> corrections;

    @Nullable
    OccupancyMap map;
    /** The topic that the map came from; empty if it was given, or if there is none. */
    String mapTopic = "";
    /** The scan with the largest offset that lasted, for a picture. */
    @Nullable
    Kept worst;

    long withoutTf;
    long withoutReturns;

    private final TfTree tf;
    private final long shift;
    private final Map<String, TfChain> sensors = new HashMap<>();
    private final Deque<Kept> latest = new ArrayDeque<>();
    private String usualMapFrame = "map";
    private String sensorFrame = "";

    HealthReader(Recording recording, HealthOptions options) {
        this.recording = recording;
        shift = Math.round(options.timeOffset * 1e9);
        map = options.map != null ? options.map : recordedMap(options.scanTopic);
        scanTopic = scanTopic(options);
        tf = TfTree.read(recording, scanTopic);
        if (!scanTopic.isEmpty()) {
            Messages first = new Messages(recording);
            first.scans(scanTopic, scan -> {
                        sensorFrame = scan.frame;
                        first.stop();
                    })
                    .read();
        }
        frames = RobotFrames.find(recording, tf, options, usualMapFrame, sensorFrame);
        robot = tf.chain(frames.map(), frames.base());
        if (robot.last() < robot.first()) {
            throw recording.refusal("the links from " + Text.quote(frames.map()) + " to " + Text.quote(frames.base())
                    + " share no time: " + robot.spans() + ". Check that their publishers use one clock.");
        }
        corrections = frames.odom().isEmpty()
                ? List.of()
                : OdomCorrection.all(tf.chain(frames.map(), frames.odom()), tf.chain(frames.odom(), frames.base()));
        if (map != null && !scanTopic.isEmpty()) {
            matchScans(map);
        } else if (frames.odom().isEmpty()) {
            throw recording.refusal("TF has no odometry frame between " + Text.quote(frames.map()) + " and "
                    + Text.quote(frames.base())
                    + ", so there are no jumps to find. To check the scans instead, give a map"
                    + " with withMap(...).");
        }
    }

    /** The topic to match; empty if there is none, or several and no map to match them to. */
    private String scanTopic(HealthOptions options) {
        if (!options.scanTopic.isEmpty()) {
            return recording.require(options.scanTopic, ScanMessage.TYPE).name();
        }
        List<String> topics = recording.topics(ScanMessage.TYPE);
        if (topics.contains("/scan") || topics.size() == 1) {
            return topics.size() == 1 ? topics.get(0) : "/scan";
        }
        if (topics.isEmpty() && options.map != null) {
            throw recording.refusal("there is no LaserScan topic to match to the map. Record the laser, or leave out"
                    + " withMap(...) to get only the jumps.");
        }
        if (!topics.isEmpty() && map != null) {
            throw recording.refusal("there are several lasers. Choose one with withScanTopic(...). "
                    + Text.choices("", topics, "LaserScan topics"));
        }
        return "";
    }

    /** The last map on the topic {@code map} beside the scans, or else on the only topic of that name. */
    private @Nullable OccupancyMap recordedMap(String beside) {
        List<String> topics = recording.topics(GridMessage.TYPE).stream()
                .filter(topic -> topic.matches("(.*/)?map"))
                .toList();
        String own = beside.substring(0, beside.lastIndexOf('/') + 1) + "map";
        Optional<String> topic = topics.contains(own) || topics.contains("/map")
                ? Optional.of(topics.contains(own) ? own : "/map")
                : topics.stream().findFirst().filter(only -> topics.size() == 1);
        RecordedMap recorded =
                topic.flatMap(name -> RecordedMap.read(recording, name)).orElse(null);
        if (recorded == null) {
            return null;
        }
        mapTopic = topic.orElseThrow();
        usualMapFrame = recorded.frame().isEmpty() ? usualMapFrame : recorded.frame();
        return recorded.map().withCells((column, row) -> {
            int percent = recorded.map().occupancy(column, row);
            return percent < 0 ? percent : percent < OCCUPIED_PERCENT ? OccupancyMap.FREE : OccupancyMap.OCCUPIED;
        });
    }

    private void matchScans(OccupancyMap walls) {
        String name = mapTopic.isEmpty() ? "The map" : "The map on " + Text.quote(mapTopic) + " of " + recording.name();
        if (walls.count(OccupancyMap.OCCUPIED) == 0) {
            throw new InputException(name + " has no occupied cell to match the scans to. Check its negate and"
                    + " occupied_thresh, or give another map with withMap(...).");
        }
        if (walls.resolution() < FINEST_MAP) {
            throw new InputException(name + " has cells of " + Text.given(walls.resolution()) + " m, and the limit is "
                    + Text.given(FINEST_MAP) + " m. Check its resolution.");
        }
        ScanMatcher matcher = new ScanMatcher(walls);
        new Messages(recording).scans(scanTopic, scan -> match(scan, matcher)).read();
        scans.sort(Comparator.comparingDouble(ScanFit::time));
        if (scans.isEmpty()) {
            throw recording.refusal("no scan of " + Text.quote(scanTopic) + " can be used: "
                    + (withoutTf > 0 && withoutReturns == 0
                            ? "TF does not cover their stamps. "
                                    + sensors.getOrDefault(sensorFrame, robot).spans()
                                    + ". Check that the laser and TF use one clock, or use withTimeOffset(...)."
                            : "none has a range between range_min and range_max."));
        }
        if (withoutTf > 0) {
            recording.warn("left out " + Text.count(withoutTf, "scan") + " with a stamp that TF does not cover.");
        }
        if (withoutReturns > 0) {
            recording.warn("left out " + Text.count(withoutReturns, "scan") + " without returns.");
        }
    }

    private void match(ScanMessage scan, ScanMatcher matcher) {
        long time = scan.stamp + shift;
        Pose sensor = sensors.computeIfAbsent(scan.frame, frame -> tf.chain(frames.map(), frame))
                .at(time);
        Pose base = robot.at(time);
        if (sensor == null || base == null) {
            withoutTf++;
            return;
        }
        Returns returns = new Returns(scan, sensor, base.toPlanar());
        if (returns.size == 0) {
            withoutReturns++;
            return;
        }
        ScanFit fit = matcher.match(Recording.seconds(scan.stamp), returns);
        scans.add(fit);
        keepIfWorst(new Kept(fit, returns));
    }

    private void keepIfWorst(Kept scan) {
        Comparator<Kept> bySize = Comparator.comparingDouble(kept -> HealthStretch.size(kept.fit()));
        latest.add(scan);
        if (latest.size() > HealthStretch.FEWEST_SCANS) {
            latest.remove();
        }
        Kept lasting = Collections.min(latest, bySize);
        if (worst == null || scans.size() <= HealthStretch.FEWEST_SCANS || bySize.compare(lasting, worst) > 0) {
            worst = lasting;
        }
    }
}

package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.recording.CloudMessage;
import io.github.navlab.recording.GridMessage;
import io.github.navlab.recording.Messages;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.ScanMessage;
import io.github.navlab.recording.TfTree;
import io.github.navlab.replay.SensorTopic.Arrival;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A recording with its TF and its map, which can be played any number of times, to several costmaps at once. */
final class Player {
    final Recording recording;
    final ReplayOptions options;
    private final TfTree tf;
    private final SensorMessages sensors;
    private final Map<String, Optional<RecordedMap>> maps = new HashMap<>();
    private final Map<String, Optional<FittedFrustum.Sensor>> measured = new HashMap<>();

    Player(Path path, ReplayOptions options, String someTopic) {
        this.options = options;
        recording = Recording.openUpToDamage(path);
        sensors = new SensorMessages(recording);
        tf = TfTree.read(recording, someTopic);
        options.links.forEach(
                link -> tf.addStatic(TfTree.frame(link.parent()), TfTree.frame(link.child()), link.pose()));
    }

    Frames frames(CostmapSettings settings) {
        return new Frames(recording, tf, settings.text("global_frame"));
    }

    /** The recorded topic that a source reads; empty for a source that is taken as silent. */
    String topic(Block source) {
        String written = source.topic();
        List<String> names = SourceTopics.candidates(written, options.costmapNode, options.remaps);
        if (options.silentTopics.contains(written) || names.stream().anyMatch(options.silentTopics::contains)) {
            return "";
        }
        Optional<String> found = find(written, source.takesScans() ? ScanMessage.TYPE : CloudMessage.TYPE);
        if (found.isPresent()) {
            return found.get();
        }
        Optional<String> otherType = find(written, source.takesScans() ? CloudMessage.TYPE : ScanMessage.TYPE);
        if (otherType.isPresent()) {
            String type = source.takesScans() ? "PointCloud2" : "LaserScan";
            throw recording.refusal(
                    Text.quote(otherType.get()) + " is a " + type + ", but " + SettingText.stated(source, "data_type")
                            + ", so Nav2 would receive nothing. Set it to " + type + ".");
        }
        String missing = "there is no message on "
                + String.join(" or ", names.stream().map(Text::quote).toList()) + " for the source "
                + Text.quote(source.name()) + ". ";
        // Such a source changes the costmap by its silence, so that is part of the answer.
        if (source.number("expected_update_rate") != 0 && hasAnyTopic(source.costmap())) {
            recording.warn(missing + "The source is replayed as silent, and so is overdue.");
            return "";
        }
        List<String> sensed = recording.topics(ScanMessage.TYPE, CloudMessage.TYPE);
        throw recording.refusal(missing
                + Text.choices(names.get(names.size() - 1), sensed, "scan or cloud topics")
                + (sensed.isEmpty()
                        ? " Record the sensor's topic too."
                        : " Name the right topic with withRemap(...), or replay without it: withSilent(\"" + written
                                + "\")."));
    }

    /** The map for a costmap's static layer, if it has one. */
    Optional<RecordedMap> map(CostmapSettings settings) {
        Optional<String> topic = settings.layers().stream()
                .filter(layer -> settings.kind(layer) == LayerKind.STATIC && settings.flag(layer + ".enabled"))
                .map(layer -> settings.text(layer + ".map_topic"))
                .findFirst();
        if (topic.isEmpty()) {
            return Optional.empty();
        }
        if (options.map != null) {
            String global = settings.text("global_frame");
            return Optional.of(new RecordedMap(options.map, tf.joins(global, "map") ? "map" : global));
        }
        Optional<RecordedMap> map = find(topic.get(), GridMessage.TYPE)
                .or(() -> find("/map", GridMessage.TYPE))
                .flatMap(name -> maps.computeIfAbsent(name, key -> RecordedMap.read(recording, key)));
        if (map.isEmpty() && !settings.flag("rolling_window") && settings.isDefault("width")) {
            throw recording.refusal("the costmap takes its size from a map, but there is no map on "
                    + Text.quote(topic.get()) + ". "
                    + Text.choices(topic.get(), recording.topics(GridMessage.TYPE), "map topics")
                    + " Give the map's YAML file with withMap(...).");
        }
        return map;
    }

    /** The sensor behind a source, measured in one more pass; empty if its messages do not show it. */
    Optional<FittedFrustum.Sensor> measure(Block source) {
        String topic = topic(source);
        return measured.computeIfAbsent(source.path() + " " + topic, key -> {
            SensorSurvey survey = new SensorSurvey(source, topic, recording, tf, aboutSimulating -> {});
            try {
                Messages messages = new Messages(recording);
                messages.scans(topic, survey::add);
                messages.clouds(topic, survey::add);
                messages.read();
                return survey.measured(DepthCamera.defaults())
                        .map(sensor -> new FittedFrustum.Sensor(sensor, survey.isOnItsSide()));
            } catch (InputException unusable) {
                return Optional.empty();
            }
        });
    }

    /** One pass. The runs share a global frame, and at each time the first run is updated last. */
    void play(List<Run> runs) {
        Map<String, Feed> readers = new HashMap<>();
        runs.stream()
                .flatMap(run -> run.feeds.stream())
                .filter(feed -> !feed.topic.isEmpty())
                .forEach(feed -> readers.merge(feed.topic, feed, (a, b) -> a.sensorFrame.isEmpty() ? b : a));
        StampOrder order = new StampOrder(readers.size(), arrival -> deliver(arrival, runs));
        Map<String, SensorTopic> topics = new HashMap<>();
        readers.forEach((name, feed) -> topics.put(name, new SensorTopic(name, runs.get(0), feed.sensorFrame)));
        try (Relay relay = new Relay(arrival -> {
            order.add(arrival);
            return !runs.stream().allMatch(Run::isOver);
        })) {
            sensors.read(topics, relay::add);
            relay.finish();
        }
        order.flush();
        runs.forEach(Run::allowLastUpdate);
        update(runs);
        runs.forEach(Run::finish);
    }

    private static void deliver(Arrival arrival, List<Run> runs) {
        runs.forEach(run -> run.announce(arrival));
        update(runs);
        runs.forEach(run -> run.receive(arrival));
    }

    /** Runs all updates that are due, in the order of their times. */
    private static void update(List<Run> runs) {
        while (true) {
            Progress.checkInterrupt();
            Run next = null;
            for (Run run : runs) {
                next = run.isDue() && (next == null || run.nextStamp() <= next.nextStamp()) ? run : next;
            }
            if (next == null) {
                return;
            }
            next.update();
        }
    }

    private boolean hasAnyTopic(CostmapSettings settings) {
        return Block.enabledSources(settings).stream()
                .anyMatch(source -> find(source.topic(), ScanMessage.TYPE, CloudMessage.TYPE)
                        .isPresent());
    }

    private Optional<String> find(String topic, String... types) {
        return SourceTopics.find(topic, options.costmapNode, options.remaps, recording.topics(types));
    }
}

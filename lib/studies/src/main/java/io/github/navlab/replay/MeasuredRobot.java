package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DecayTradeOff;
import io.github.navlab.costmap.LiveBench;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.costmap.decay.BenchTarget;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.LayerChoice;
import io.github.navlab.recording.CloudMessage;
import io.github.navlab.recording.Messages;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.ScanMessage;
import io.github.navlab.recording.TfChain;
import io.github.navlab.recording.TfTree;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the decay studies otherwise assume, measured from a recording: the robot's speed, and the mount, view, range and
 * rate of the sensor behind each source of a layer. What the recording does not show stays assumed. Immutable.
 *
 * <pre>{@code
 * var robot = MeasuredRobot.of(LayerChoice.of(parameters), Path.of("monday.mcap"));
 * DecayTradeOff.of(settings, robot.assumptions())
 * }</pre>
 */
public final class MeasuredRobot extends Result {
    /** Speed is taken over this many nanoseconds, which evens out the jitter of TF. */
    private static final long SPEED_STEP = 500_000_000;

    private static final int MOST_SPEEDS = 100_000;

    /** A robot that is slower than this, in m/s, stands or turns on the spot. */
    private static final double MOVING = 0.03;

    private final Block layer;
    private final String recordingName;
    private final OptionalDouble speed;
    private final List<MeasuredSensor> measured;
    private final List<Path> inputs;
    private final List<String> warnings;

    private MeasuredRobot(LayerChoice choice, Recording recording, Map<String, String> remaps) {
        layer = new Block(StudiedLayer.withRealSources(choice.settings(), choice.layer()), choice.layer());
        recordingName = recording.name();
        Map<Block, String> topics = topics(recording, choice.costmap(), remaps);
        TfTree tf = TfTree.read(recording, topics.values().iterator().next());
        Messages messages = new Messages(recording);
        Map<Block, SensorSurvey> surveys = new LinkedHashMap<>();
        topics.forEach((source, topic) ->
                surveys.put(source, new SensorSurvey(source, topic, recording, tf, recording::warn)));
        for (String topic : Set.copyOf(topics.values())) {
            List<SensorSurvey> hearing = topics.keySet().stream()
                    .filter(source -> topic.equals(topics.get(source)))
                    .map(surveys::get)
                    .toList();
            messages.scans(topic, scan -> hearing.forEach(survey -> survey.add(scan)));
            messages.clouds(topic, cloud -> hearing.forEach(survey -> survey.add(cloud)));
        }
        messages.read();
        BenchTarget target = BenchTarget.within(layer, Map.of());
        measured = surveys.entrySet().stream()
                .flatMap(survey -> survey.getValue().measured(AssumedSensors.of(survey.getKey(), target)).stream())
                .toList();
        speed = speed(tf, recording);
        if (measured.isEmpty() && speed.isEmpty()) {
            throw recording.refusal("Neither a sensor nor the speed can be measured.");
        }
        inputs = Stream.concat(choice.inputs().stream(), recording.files().stream())
                .toList();
        warnings = List.copyOf(recording.warnings());
    }

    /** Measures the sources of a layer. A relative topic is looked for below the costmap, and then beside it. */
    public static MeasuredRobot of(LayerChoice layer, Path recording) {
        return of(layer, recording, Map.of());
    }

    public static MeasuredRobot of(LayerChoice layer, String recording) {
        return of(layer, InputFiles.path(recording));
    }

    /** The same, with {@code remaps} from a topic of the parameter file to its name in the recording. */
    public static MeasuredRobot of(LayerChoice layer, Path recording, Map<String, String> remaps) {
        return new MeasuredRobot(layer, Recording.openUpToDamage(recording), remaps);
    }

    /** The median speed while the robot moves, in m/s; empty if TF shows no drive. */
    public OptionalDouble speed() {
        return speed;
    }

    /** One for each source that could be measured. */
    public List<MeasuredSensor> measured() {
        return measured;
    }

    /** The sensors by the name of their source, for {@link LiveBench}. */
    public Map<String, RangeSensor> sensors() {
        return measured.stream().collect(Collectors.toMap(MeasuredSensor::source, MeasuredSensor::simulated));
    }

    /** For {@link DecayTradeOff}: the measured speed and marking sensor, with the layer's usual values for the rest. */
    public DecayAssumptions assumptions() {
        DecayAssumptions usual = DecayAssumptions.forLayer(layer.costmap(), layer.layer());
        RangeSensor sensor = StudiedLayer.leadingSource(layer)
                .map(source -> sensors().get(source.name()))
                .orElse(usual.sensor());
        DecayAssumptions known = usual.withSensor(sensor).withSpeed(speed.orElse(usual.speed()));
        // A 2-D lidar sees no obstacle that ends below its plane.
        double plane = sensor instanceof PlanarLidar
                ? Math.ceil(10 * Ranging.of(sensor).mount().z() + 0.5) / 10
                : 0;
        return known.withObstacleHeight(Math.max(usual.obstacleHeight(), plane));
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("In " + recordingName + ", the robot "
                + (speed.isPresent()
                        ? "drives at a median of " + Text.measured(speed.getAsDouble()) + " m/s."
                        : "does not drive, so its speed stays assumed."));
        if (!measured.isEmpty()) {
            summary.row("topic", "sensor", "mount (m)", "yaw, pitch down", "view", "range (m)", "rate (Hz)");
        }
        measured.stream().map(MeasuredRobot::row).distinct().forEach(row -> summary.row(row.toArray()));
        if (measured.stream().anyMatch(sensor -> !(sensor.simulated() instanceof PlanarLidar))) {
            summary.line("A cloud's view and range are those of its recorded points. The sensor's own may be larger.");
        }
        return summary;
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    private static List<String> row(MeasuredSensor sensor) {
        Vector3 mount = sensor.mount();
        return List.of(
                sensor.topic(),
                sensor.kind(),
                Text.coordinate(mount.x()) + ", " + Text.coordinate(mount.y()) + ", " + Text.coordinate(mount.z()),
                degrees(sensor.yaw()) + ", " + degrees(sensor.pitch()),
                degrees(sensor.horizontalView())
                        + (sensor.verticalView() > 0 ? " by " + degrees(sensor.verticalView()) : ""),
                Text.measured(sensor.minRange()) + " to " + Text.measured(sensor.maxRange()),
                Double.isNaN(sensor.rate()) ? "unknown" : Text.measured(sensor.rate()));
    }

    private static String degrees(double radians) {
        return Math.round(Math.toDegrees(radians)) + "°";
    }

    private Map<Block, String> topics(Recording recording, String costmap, Map<String, String> remaps) {
        Map<Block, String> topics = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        for (Block source : layer.sources()) {
            String topic = source.topic();
            List<String> recorded = recording.topics(source.takesScans() ? ScanMessage.TYPE : CloudMessage.TYPE);
            SourceTopics.find(topic, costmap, remaps, recorded)
                    .ifPresentOrElse(
                            found -> topics.put(source, found),
                            () -> missing.add("There is no " + source.text("data_type") + " on " + Text.quote(topic)
                                    + ". " + Text.choices(topic, recorded, source.text("data_type") + " topics")));
        }
        if (topics.isEmpty()) {
            throw recording.refusal(
                    missing.isEmpty()
                            ? Text.quote(layer.layer()) + " has no source, so there is no sensor to measure."
                            : missing.get(0) + " If the topic has another name there, remap it.");
        }
        missing.forEach(sentence -> recording.warn(sentence + " That sensor stays assumed."));
        return topics;
    }

    private OptionalDouble speed(TfTree tf, Recording recording) {
        String base = TfTree.frame(layer.costmap().text("robot_base_frame"));
        // Odometry is smooth, while the map frame jumps with each correction.
        Optional<String> fixed = Stream.of("odom", TfTree.frame(layer.costmap().text("global_frame")))
                .filter(frame -> tf.joins(frame, base) && !tf.chain(frame, base).isStatic())
                .findFirst();
        if (fixed.isEmpty()) {
            recording.warn("TF has no moving link above " + Text.quote(base) + ", so the speed is not measured.");
            return OptionalDouble.empty();
        }
        TfChain chain = tf.chain(fixed.get(), base);
        double span = (double) chain.last() - chain.first();
        long stride = (long) Math.max(SPEED_STEP, span / MOST_SPEEDS);
        double[] speeds = LongStream.rangeClosed(0, (long) Math.floor((span - SPEED_STEP) / stride))
                .mapToDouble(step -> {
                    Pose from = chain.at(chain.first() + step * stride);
                    Pose to = chain.at(chain.first() + step * stride + SPEED_STEP);
                    return from == null || to == null
                            ? 0
                            : from.position().xy().distanceTo(to.position().xy()) / Recording.seconds(SPEED_STEP);
                })
                .filter(metresPerSecond -> metresPerSecond > MOVING)
                .sorted()
                .toArray();
        return speeds.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(speeds[speeds.length / 2]);
    }
}

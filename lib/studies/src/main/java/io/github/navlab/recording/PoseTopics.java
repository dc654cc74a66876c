package io.github.navlab.recording;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.recording.Recording.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a topic, a TF chain or one robot of a fleet into stamped poses. */
public final class PoseTopics {
    /** Takes a time in seconds, and x y z qx qy qz qw as recorded, in an array that is used again. */
    public interface Sink {
        void accept(double time, double[] pose);

        /** Takes every message of a GNSS topic, including those without a fix. */
        default void fix(FixMessage fix) {
            throw new InputException("This topic holds latitudes and longitudes. Name a topic with poses in metres.");
        }
    }

    private static final String POINT = "geometry_msgs/PointStamped";
    private static final String TRANSFORM = "geometry_msgs/TransformStamped";
    private static final String POSE = "geometry_msgs/PoseStamped";
    private static final String WITH_COVARIANCE = "geometry_msgs/PoseWithCovarianceStamped";
    private static final String ODOMETRY = "nav_msgs/Odometry";
    private static final String PATH = "nav_msgs/Path";
    private static final Set<String> TYPES =
            Set.of(POINT, TRANSFORM, POSE, WITH_COVARIANCE, ODOMETRY, PATH, FixMessage.TYPE);

    private final Recording recording;
    private final String topic;
    private final Sink sink;
    private final double[] pose = {0, 0, 0, 0, 0, 0, 1};
    private String frames = "";
    private boolean mixedFrames;
    private long poses;
    private long paths;
    private @Nullable Wire lastPath;

    private PoseTopics(Recording recording, String topic, Sink sink) {
        this.recording = recording;
        this.topic = topic;
        this.sink = sink;
    }

    /** Whether a topic's name alone gives poses. */
    public static boolean holdsPoses(Topic topic) {
        return TYPES.contains(topic.type()) || topic.type().equals(FleetStates.TYPE);
    }

    /** Whether all seven values of a pose are finite, and of a size that sums and squares can bear. */
    public static boolean hasPosition(double[] pose) {
        double sum = 0;
        for (double value : pose) {
            sum += Math.abs(value);
        }
        return sum < 1e14;
    }

    /** Whether a pose's quaternion is not zero. */
    public static boolean hasRotation(double[] pose) {
        return squaredQuaternionLength(pose) > 1e-12;
    }

    static double squaredQuaternionLength(double[] pose) {
        return pose[3] * pose[3] + pose[4] * pose[4] + pose[5] * pose[5] + pose[6] * pose[6];
    }

    /** Reads {@code /topic}, {@code /tf:parent.child[:/tf_static]} or {@code /fleet_states[:robot]}. */
    public static void read(Recording recording, String id, Sink sink) {
        String[] words = id.split(":", 2);
        String name = words[0];
        // Reading comes first, since without an index even the list of topics costs a pass.
        if (words.length == 1
                ? new PoseTopics(recording, name, sink).read()
                : TfSamples.read(recording, name, words[1], sink)) {
            return;
        }
        Topic topic = recording.topics().stream()
                .filter(candidate -> candidate.name().equals(name))
                .max(Comparator.comparingLong(Topic::messages))
                .orElseThrow(() ->
                        recording.refusal("there is no topic " + Text.quote(name) + ". " + usable(recording, name)));
        if (topic.messages() == 0) {
            throw recording.refusal(Text.quote(name) + " has no messages. " + usable(recording, ""));
        } else if (TfTree.holdsTransforms(topic.type())) {
            TfSamples.read(recording, name, "", sink); // Lists the frames, if there are any.
            throw recording.refusal(Text.quote(name) + " holds no usable transform. " + usable(recording, ""));
        } else if (topic.type().equals(FleetStates.TYPE)) {
            FleetStates.readRobot(recording, name, words.length == 1 ? "" : words[1], sink);
        } else if (!TYPES.contains(topic.type())) {
            throw recording.refusal(
                    Text.quote(name) + " holds " + topic.type() + " messages, not poses. " + usable(recording, ""));
        } else if (words.length > 1) {
            throw recording.refusal(
                    Text.quote(name) + " holds poses, not TF. Name it without " + Text.quote(":" + words[1]) + ".");
        } else {
            throw recording.refusal("every path on " + Text.quote(name) + " is empty. " + usable(recording, ""));
        }
    }

    /** The one topic that has poses. */
    public static String only(Recording recording) {
        List<String> names = names(recording);
        if (names.size() != 1) {
            throw recording.refusal("name the topic to read; where there is no place for one, write RECORDING:/topic. "
                    + usable(recording, ""));
        }
        return names.get(0);
    }

    private static List<String> names(Recording recording) {
        return recording.topics().stream()
                .filter(topic -> holdsPoses(topic) && topic.messages() > 0)
                .map(Topic::name)
                .toList();
    }

    private static String usable(Recording recording, String given) {
        List<String> names = new ArrayList<>(names(recording));
        recording.topics().stream()
                .filter(topic -> TfTree.holdsTransforms(topic.type()) && topic.messages() > 0)
                .filter(topic -> !TfTree.isStatic(topic.name()))
                .forEach(topic -> names.add(topic.name() + ":PARENT.CHILD"));
        return Text.choices(given, names, "pose topics");
    }

    private boolean read() {
        recording.read(channel -> channel.topic.equals(topic) && TYPES.contains(channel.type), this::accept);
        if (lastPath != null) {
            readPath(lastPath, sink);
        }
        if (paths > 1) {
            recording.warn(Text.quote(topic) + " holds " + Text.count(paths, "path") + ". The last one is used.");
        }
        if (mixedFrames) {
            recording.warn("the poses of " + Text.quote(topic) + " do not all name the same frames. They are used as"
                    + " they stand; check that only one node publishes there.");
        }
        return poses + paths > 0;
    }

    private void accept(Channel channel, long recorded, Wire message) {
        if (channel.type.equals(PATH)) {
            if (readPath(message, (time, values) -> {}) > 0) {
                paths++;
                lastPath = message.copy();
            }
            return;
        }
        if (channel.type.equals(FixMessage.TYPE)) {
            poses++;
            sink.fix(FixMessage.read(message));
            return;
        }
        long stamp = message.stamp();
        String named = message.text();
        if (channel.type.equals(ODOMETRY) || channel.type.equals(TRANSFORM)) {
            named = named.concat(message.text());
        }
        readNumbers(message, channel.type.equals(POINT) ? 3 : 7);
        // A covariance has 36 entries. Odometry has two, with a twist between them.
        message.skipDoubles(channel.type.equals(ODOMETRY) ? 78 : channel.type.equals(WITH_COVARIANCE) ? 36 : 0);
        message.end();
        mixedFrames |= poses++ > 0 && !named.equals(frames);
        frames = named;
        sink.accept(Recording.seconds(stamp), pose);
    }

    private int readPath(Wire message, Sink target) {
        message.stamp();
        message.text();
        int count = message.length();
        for (int i = 0; i < count; i++) {
            long stamp = message.stamp();
            message.text();
            readNumbers(message, 7);
            target.accept(Recording.seconds(stamp), pose);
        }
        message.end();
        return count;
    }

    private void readNumbers(Wire message, int count) {
        for (int i = 0; i < count; i++) {
            pose[i] = message.float64();
        }
    }
}

package io.github.navlab.recording;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Open-RMF's {@code /fleet_states}. Its fields differ by release, so the recording's own definition decodes it. */
public final class FleetStates {
    /** Takes one robot's place: seconds, metres and radians. */
    public interface Sink {
        void accept(String fleet, String robot, double time, String level, double x, double y, double yaw);
    }

    static final String TYPE = "rmf_fleet_msgs/FleetState";

    /** For SQLite files from before ROS 2 Iron, which hold no definitions. The capitals stand for fields added over time. */
    private static final String USUAL = """
            string name
            RobotState[] robots
            MSG: rmf_fleet_msgs/RobotState
            string name
            string model
            string task_id
            uint64 seq
            uint32 mode
            uint64 mode_request_id
            ACTION
            float32 battery_percent
            Location location
            Location[] path
            MSG: rmf_fleet_msgs/Location
            builtin_interfaces/Time t
            float32 x
            float32 y
            float32 yaw
            SPEED
            string level_name
            uint64 index
            """;

    private static final String SPEED = "bool obey_approach_speed_limit\nfloat32 approach_speed_limit";

    private record State(String robot, double time, String level, double x, double y, double yaw) {}

    private final Recording recording;
    private final Sink sink;
    private final Map<String, MessageField> layouts = new HashMap<>();
    /** The robots of the message in hand, which go out once all of it has proved to fit. */
    private final List<State> pending = new ArrayList<>();

    private long states;
    private long invalid;

    private FleetStates(Recording recording, Sink sink) {
        this.recording = recording;
        this.sink = sink;
    }

    /** Whether a topic holds fleet states. */
    public static boolean holdsStates(Recording.Topic topic) {
        return topic.type().equals(TYPE);
    }

    /** Streams every robot state of one topic, in stored order. Warnings gather in the recording. */
    public static void read(Recording recording, String topic, Sink sink) {
        FleetStates reader = new FleetStates(recording, sink);
        List<String> known =
                recording
                        .read(channel -> channel.type.equals(TYPE) && channel.topic.equals(topic), reader::accept)
                        .stream()
                        .filter(FleetStates::holdsStates)
                        .map(Recording.Topic::name)
                        .toList();
        if (reader.invalid > 0) {
            recording.warn(
                    "left out " + Text.count(reader.invalid, "robot state") + " with a value that is not finite.");
        }
        if (reader.states == 0) {
            throw recording.refusal(Text.quote(topic) + " has no robot states. "
                    + (known.contains(topic)
                            ? "Check that the fleet adapter had added its robots."
                            : Text.choices(topic, known, "fleet state topics")));
        }
    }

    /** The poses of the robot called {@code name} or {@code fleet/name}; with no name, of the only robot. */
    static void readRobot(Recording recording, String topic, String name, PoseTopics.Sink sink) {
        Set<String> all = new TreeSet<>();
        Set<String> chosen = new TreeSet<>();
        Set<String> levels = new TreeSet<>();
        read(recording, topic, (fleet, robot, time, level, x, y, yaw) -> {
            String full = fleet + "/" + robot;
            remember(all, full);
            if (name.isEmpty() || name.equals(robot) || name.equals(full)) {
                remember(chosen, full);
                remember(levels, level);
                sink.accept(time, new double[] {x, y, 0, 0, 0, Math.sin(yaw / 2), Math.cos(yaw / 2)});
            }
        });
        if (chosen.size() != 1) {
            throw recording.refusal(
                    (chosen.isEmpty() ? "there is no robot " + Text.quote(name) + ". Name one" : "name one robot")
                            + ", as in "
                            + Text.quote(topic + ":" + all.iterator().next()) + ". "
                            + Text.choices(name, all, "robots"));
        }
        if (levels.size() > 1) {
            recording.warn("the robot is on " + levels.size() + " levels, whose poses are joined in one path.");
        }
    }

    /** Each robot as {@code fleet/name}; none, with a warning, if the topic cannot be decoded. */
    public static Set<String> robots(Recording recording, String topic) {
        Set<String> robots = new TreeSet<>();
        try {
            read(recording, topic, (fleet, robot, time, level, x, y, yaw) -> remember(robots, fleet + "/" + robot));
        } catch (InputException e) {
            recording.warn("the robots of " + Text.quote(topic) + " cannot be listed. Read that topic to see why.");
            robots.clear();
        }
        return robots;
    }

    private static void remember(Set<String> names, String name) {
        if (names.size() < 1000) {
            names.add(name);
        }
    }

    private void accept(Channel channel, long recorded, Wire message) throws IOException {
        MessageField layout = layouts.get(channel.definition);
        if (layout == null) {
            if (channel.definition.isBlank() && !hasRobots(message.copy())) {
                return;
            }
            layout = connect(
                    MessageField.parse(TYPE, channel.definition.isBlank() ? guess(message) : channel.definition));
            layouts.put(channel.definition, layout);
        }
        pending.clear();
        layout.read(message);
        message.end();
        String fleet = layout.text("name").text;
        pending.forEach(s -> sink.accept(fleet, s.robot(), s.time(), s.level(), s.x(), s.y(), s.yaw()));
        states += pending.size();
    }

    /** A message without robots fits every usual layout, and so cannot choose among them. */
    private static boolean hasRobots(Wire message) {
        message.text();
        return message.length() > 0;
    }

    /** The usual definition that fits a message. */
    private String guess(Wire message) {
        for (List<String> added :
                List.of(List.of("", SPEED), List.of("string performing_action", SPEED), List.of("", ""))) {
            String definition = USUAL.replace("ACTION", added.get(0)).replace("SPEED", added.get(1));
            try {
                Wire trial = message.copy();
                MessageField.parse(TYPE, definition).read(trial);
                if (!trial.isSpent()) {
                    continue;
                }
                recording.warn("the recording does not define " + TYPE + ", so the usual layout that fits was taken.");
                return definition;
            } catch (IOException | BufferUnderflowException misfit) {
                // The next one may fit.
            }
        }
        throw recording.refusal("the recording does not define " + TYPE + ", and its messages fit no usual layout."
                + " Convert it to MCAP with 'ros2 bag convert' where rmf_fleet_msgs is installed.");
    }

    private MessageField connect(MessageField layout) throws IOException {
        MessageField robot = layout.text("robots.name");
        MessageField location = layout.get("robots.location");
        MessageField seconds = location.number("t.sec");
        MessageField nanos = location.number("t.nanosec");
        MessageField level = location.text("level_name");
        MessageField x = location.number("x");
        MessageField y = location.number("y");
        MessageField yaw = location.number("yaw");
        layout.get("robots").afterEach = () -> {
            double time = seconds.number + nanos.number * 1e-9;
            if (!Double.isFinite(time + x.number + y.number + yaw.number)) {
                invalid++;
                return;
            }
            pending.add(new State(robot.text, time, level.text, x.number, y.number, yaw.number));
        };
        return layout;
    }
}

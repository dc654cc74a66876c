package io.github.navlab.lanes.logs;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Lines;
import io.github.navlab.io.RosLog;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.logs.LoggedPoses.Track;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the messages in which a fleet adapter says that it lost a robot, found it again, or refused to add it. */
final class AdapterLog {
    private static final String NAME = "[^\\]]{0,200}";
    private static final String ROBOT = "\\[(?<robot>" + NAME + ")]";
    private static final String FLEET = "\\[(?<fleet>" + NAME + ")]";
    private static final String MAP = "\\[(?<map>" + NAME + ")]";
    private static final String PLACE =
            "[<\\[](?<x>[^,\\s]{1,40}),\\s*(?<y>[^,\\s]{1,40}),\\s*(?<yaw>[^>\\]\\s]{1,40})[>\\]]";
    private static final Pattern SEVERITY = Pattern.compile("(DEBUG|INFO|WARN|WARNING|ERROR|FATAL)]");
    private static final Pattern PROCESS = Pattern.compile("\\[[\\w.-]{1,100}-\\d{1,9}]");
    private static final int LINES_LISTED = 6;

    /** Two robots are never this near, in metres. */
    private static final double SAME_PLACE = 0.25;

    private static final int MOST_TOLD_APART = 50;

    /** Each has a phrase that marks it, and a pattern that a whole message fits. */
    private enum Message {
        DIVERGED(
                "has diverged from its navigation graph",
                "robot (?:" + ROBOT + " )?has diverged from its navigation graph, currently located at " + PLACE
                        + " on map " + MAP),
        NO_START_SET(
                "Unable to compute a StartSet for robot",
                "robot " + ROBOT + " using level_name " + MAP + " and location " + PLACE),
        NO_LOCATION(
                "Unable to compute a location on the navigation graph",
                "robot " + ROBOT + " being added to fleet " + FLEET + " using map " + MAP + " and position " + PLACE),
        SET_LOST(
                "setting robot to LOST",
                "setting robot to LOST(?: \\| (?<map>[^<]{0,200}) < *(?<x>\\S{1,40}) +(?<y>[^>\\s]{1,40})> orientation (?<yaw>[-+.\\de]{1,40})|(?! \\|))"),
        IS_LOST("] is lost", "[Rr]obot (?:named )?" + ROBOT + "(?: belonging to fleet " + FLEET + ")? is lost"),
        NO_INITIAL_MAP("initial map in follow_new_path command", "follow_new_path command for robot " + ROBOT),
        FOUND("has been found after being lost", ROBOT + " because it has been found after being lost"),
        ADDED("Successfully added robot [", "added robot " + ROBOT + " to the fleet " + FLEET);

        final String phrase;
        final Pattern whole;

        Message(String phrase, String whole) {
            this.phrase = phrase;
            this.whole = Pattern.compile(whole);
        }
    }

    private static final Message[] MESSAGES = Message.values();

    /** One message in a line. What it does not say is empty. */
    private record Said(Message message, int from, int to, String robot, String level, List<String> pose) {}

    /** A loss while it is being read: its robot may be named only by a later line. */
    private static final class Draft {
        String robot = "";
        String process = "";
        double start = Double.NaN;
        double end = Double.NaN;
        boolean found;
        boolean refused;

        @Nullable
        Point place;

        int index;
    }

    private record Place(Draft loss, String level, boolean olderAdapter, double time, double x, double y, double yaw) {}

    private final Lines lines;
    private final List<Draft> drafts = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private final List<Long> damaged = new ArrayList<>();
    private final Map<String, Draft> openByRobot = new HashMap<>();
    private final Map<String, Set<Draft>> openByProcess = new HashMap<>();
    private final Map<String, Draft> latestByProcess = new HashMap<>();
    private final Map<String, Draft> unnamedByProcess = new HashMap<>();
    private boolean hasUnnamedPoses;

    private AdapterLog(Lines lines) {
        this.lines = lines;
    }

    static boolean holdsMessage(String line) {
        return Arrays.stream(MESSAGES).anyMatch(message -> line.contains(message.phrase));
    }

    static void read(Lines lines, LoggedPoses log) {
        AdapterLog reader = new AdapterLog(lines);
        RosLog widths = new RosLog();
        while (lines.next()) {
            String line = lines.text();
            widths.note(line);
            if (holdsMessage(line)) {
                // Docker's JSON logs escape the brackets.
                reader.readLine(line.replace("\\u003c", "<").replace("\\u003e", ">"));
            }
        }
        log.warnings.addAll(widths.warnings(log.name));
        reader.fill(log);
    }

    /** Two processes that write at once can leave several messages on one line. */
    private void readLine(String line) {
        List<Said> all = new ArrayList<>();
        for (Message message : MESSAGES) {
            Matcher whole = message.whole.matcher(line);
            for (int at = line.indexOf(message.phrase); at >= 0; at = line.indexOf(message.phrase, at + 1)) {
                if (whole.find()) {
                    List<String> pose = Stream.of("x", "y", "yaw")
                            .map(name -> group(whole, name))
                            .toList();
                    String robot = LoggedPoses.robot(group(whole, "fleet"), group(whole, "robot"));
                    all.add(new Said(message, whole.start(), whole.end(), robot, group(whole, "map"), pose));
                } else {
                    // Other programs also say that something in brackets is lost.
                    if (message != Message.IS_LOST && message != Message.ADDED) {
                        damaged.add(lines.number());
                    }
                    break;
                }
            }
        }
        all.sort(Comparator.comparingInt(Said::from));
        int from = 0;
        for (Said said : all) {
            accept(said, line.substring(Math.min(from, said.from), said.to));
            from = said.to;
        }
    }

    private static String group(Matcher found, String name) {
        return found.pattern().pattern().contains("(?<" + name + ">")
                ? Objects.requireNonNullElse(found.group(name), "")
                : "";
    }

    /** {@code text} is the message with all that stands between it and the message before. */
    private void accept(Said said, String text) {
        double own = RosLog.stamp(
                text.substring(last(SEVERITY, text).map(MatchResult::start).orElse(0)));
        double time = Double.isNaN(own) ? RosLog.stamp(text) : own;
        String process = last(PROCESS, text).map(MatchResult::group).orElse("");
        Message message = said.message;
        // "Unable to compute a StartSet" names no fleet before the robot, but the line that adds the robot does.
        String robot = message == Message.ADDED && !openByRobot.containsKey(said.robot)
                ? said.robot.substring(said.robot.indexOf('/') + 1)
                : said.robot;
        if (message == Message.ADDED && !openByRobot.containsKey(robot)) {
            return;
        }
        double[] pose = said.pose.stream()
                .filter(one -> !one.isEmpty())
                .mapToDouble(one -> LogReader.number(lines.file(), lines.number(), one))
                .toArray();
        Point place = pose.length == 0 ? null : new Point(pose[0], pose[1]);
        Draft loss = message == Message.SET_LOST
                ? lostIn(process, place)
                : lossOf(robot, process, message == Message.NO_LOCATION || message == Message.NO_START_SET);
        if (message == Message.FOUND || message == Message.ADDED) {
            loss.found = true;
            loss.end = time;
            openByRobot.remove(loss.robot);
            if (open(loss.process).remove(loss) && !open(loss.process).isEmpty()) {
                // The nameless lines so far may be this robot's, so no later loss takes them over.
                unnamedByProcess.remove(loss.process);
            }
        } else if (!Double.isNaN(time)) {
            loss.start = Double.isNaN(loss.start) ? time : loss.start;
            loss.end = time;
        }
        if (place != null) {
            boolean debug = message == Message.SET_LOST;
            boolean older = debug ? text.contains("RobotUpdateHandle.cpp") : message != Message.NO_LOCATION;
            places.add(new Place(
                    loss, said.level, older, time, pose[0], pose[1], debug ? Math.toRadians(pose[2]) : pose[2]));
            loss.place = place;
            hasUnnamedPoses |= debug;
        }
    }

    private static Optional<MatchResult> last(Pattern pattern, String text) {
        return pattern.matcher(text).results().reduce((earlier, later) -> later);
    }

    /** The loss that a line with a robot's name belongs to. It takes over the nameless lines before it. */
    private Draft lossOf(String robot, String process, boolean refused) {
        return openByRobot.computeIfAbsent(robot, name -> {
            Draft unnamed = refused ? null : unnamedByProcess.remove(process);
            Draft loss = unnamed == null ? newDraft() : unnamed;
            loss.robot = robot;
            loss.process = process;
            loss.refused = refused;
            if (!refused) {
                open(process).add(loss);
                latestByProcess.put(process, loss);
            }
            return loss;
        });
    }

    /** The loss that a line without a name belongs to: that of the process's only lost robot, else of the only one that
     * was last at this place, else of the only one that has no place yet. */
    private Draft lostIn(String process, @Nullable Point place) {
        Collection<Draft> open = open(process);
        if (open.size() > 1 && open.size() <= MOST_TOLD_APART && place != null) {
            List<Draft> here = open.stream()
                    .filter(loss -> loss.place != null && loss.place.distanceTo(place) < SAME_PLACE)
                    .toList();
            open = here.isEmpty()
                    ? open.stream().filter(loss -> loss.place == null).toList()
                    : here;
        }
        return open.size() == 1 ? open.iterator().next() : unnamedByProcess.computeIfAbsent(process, any -> newDraft());
    }

    private Set<Draft> open(String process) {
        return openByProcess.computeIfAbsent(process, any -> new HashSet<>());
    }

    private Draft newDraft() {
        drafts.add(new Draft());
        return drafts.get(drafts.size() - 1);
    }

    private void fill(LoggedPoses log) {
        // Debug lines go to stdout and may arrive late. With them switched on, every loss has a position.
        Map<Draft, Draft> late = new HashMap<>();
        unnamedByProcess.forEach((process, unnamed) -> {
            Draft latest = latestByProcess.get(process);
            if (latest != null && latest.place == null && Double.isNaN(unnamed.start)) {
                late.put(unnamed, latest);
            }
        });
        drafts.removeIf(late::containsKey);
        for (Draft draft : drafts) {
            draft.index = log.losses.size();
            log.losses.add(new LoggedPoses.Loss(draft.robot, draft.start, draft.end, draft.found, draft.refused));
        }
        for (Place place : places) {
            Draft loss = late.getOrDefault(place.loss, place.loss);
            log.add(new Track(loss.robot, place.level, place.olderAdapter), place.time, place.x, place.y, place.yaw);
            log.lossOf.add(loss.index);
        }
        String cut = Text.count(damaged.size(), "message") + " that " + (damaged.size() == 1 ? "is" : "are")
                + " cut off (line "
                + damaged.stream().limit(LINES_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
                + (damaged.size() > LINES_LISTED ? " and more)" : ")");
        if (drafts.isEmpty()) {
            throw new InputException(
                    lines.file(),
                    "no line says that a robot was lost or refused" + (damaged.isEmpty() ? "" : ", except " + cut)
                            + ". An adapter logs a position only when it cannot place a robot, so record /fleet_states instead.");
        }
        if (!damaged.isEmpty()) {
            log.warnings.add(log.name + ": skipped " + cut + ".");
        }
        if (hasUnnamedPoses) {
            log.warnings.add(
                    "A 'setting robot to LOST' line names no robot. Its position is given to the robot that the nearby lines call lost.");
        }
    }
}

package io.github.navlab.nav2;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Lines;
import io.github.navlab.io.RosLog;
import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a Nav2 text log, which keeps its recoveries, its goals and its costmaps' warnings. */
final class LogScan {
    /** Nearly every line has none of these, and looking for plain text is much quicker than for {@link #EVENT}. */
    private static final List<String> HINTS =
            List.of("Running ", "Attempting ", "to clear ", "navigating ", "Goal ", "Navigation ");

    // A behaviour's name must end the message, so that "Running backup of the maps" is none.
    private static final Pattern EVENT = Pattern.compile(
            "(?:Running|Attempting) (?i:(?<behaviour>spin|wait|back_?up|drive_?on_?heading|assisted_?teleop))"
                    + "(?= *+(?:$|[^\\w -]))"
                    + "|(?:Goal|Navigation) (?<end>succeeded|failed|canceled)\\b"
                    + "|Received request to clear (?<clear>\\w+)"
                    + "|Begin navigating from current location");

    private static final Pattern SEVERITY = Pattern.compile("DEBUG|INFO|WARN|ERROR|FATAL|\\bmsg:");
    private static final Pattern NAVIGATOR = Pattern.compile("bt_navigator");
    private static final Pattern COSTMAP = Pattern.compile("costmap|controller_server|planner_server");
    private static final Pattern NAMESPACE =
            Pattern.compile("\\[([\\w.]{1,200})\\.(?:bt_navigator|behavior_server|recoveries_server)]");
    private static final List<CostmapWarning.Kind> WARNING_KINDS = List.of(CostmapWarning.Kind.values());

    /** Nodes write to a launch log a little out of turn. */
    private static final double DISORDER_SECONDS = 5;

    /** A binary file shows itself within this many lines. */
    private static final int FIRST_LINES = 3;

    final Path file;
    final List<LoggedRecovery> recoveries = new ArrayList<>();
    final Map<String, Integer> goals = new TreeMap<>();
    final Map<CostmapWarning.Kind, CostmapWarning> costmapWarnings = new EnumMap<>(CostmapWarning.Kind.class);
    final FailureTracker failures = new FailureTracker();

    private final TreeSet<String> robots = new TreeSet<>();
    private final RosLog log = new RosLog();
    private @Nullable String lastMessage;
    private double latest;
    private long firstDisorder;

    LogScan(Lines lines) {
        file = lines.file();
        Stream.of("started", "succeeded", "failed", "canceled").forEach(word -> goals.put(word, 0));
        boolean isLog = false;
        while (lines.next()) {
            // A log pasted from a web page has no-break spaces.
            String text = lines.text().replace('\u00a0', ' ');
            if (!isLog && lines.number() <= FIRST_LINES && text.indexOf('\0') >= 0) {
                throw new InputException(
                        file, "this is not a text log. Name launch.log or a saved terminal, and unpack it if packed.");
            }
            log.note(text);
            LogLine line = LogLine.of(lines.number(), text);
            boolean known = noteEvent(line) || noteCostmapWarning(line) || failures.note(line);
            isLog = isLog || known || SEVERITY.matcher(text).find();
        }
        if (!isLog) {
            throw new InputException(
                    file,
                    (lines.number() == 0 ? "the file is empty." : "no line looks like a ROS log message.")
                            + " Name a log of Nav2, such as launch.log or a saved terminal.");
        }
    }

    List<String> warnings() {
        Path name = file.getFileName();
        List<String> warnings = new ArrayList<>(log.warnings(name.toString()));
        if (firstDisorder > 0) {
            warnings.add(Text.located(
                    name,
                    firstDisorder,
                    "a recovery repeats or goes back in time, as where logs were joined. Some recoveries may count"
                            + " twice, or have the wrong cause. Use one log, such as launch.log."));
        }
        if (goals.values().stream().allMatch(count -> count == 0)) {
            warnings.add(name + " shows no goal. If it is the log of one node, it lacks the other nodes' recoveries.");
        }
        if (robots.size() > 1) {
            warnings.add(name + " holds several namespaces, such as " + Text.quote(robots.first()) + " and "
                    + Text.quote(robots.last())
                    + ". Their recoveries are counted together, and may get each other's causes. Split the log.");
        }
        return warnings;
    }

    private boolean noteEvent(LogLine line) {
        if (!line.hasAny(HINTS)) {
            return false;
        }
        Matcher event = EVENT.matcher(line.text());
        if (!event.find(line.start())) {
            return false;
        }
        Matcher namespace = NAMESPACE.matcher(line.text());
        if (robots.size() < 2 && namespace.find()) {
            robots.add(namespace.group(1));
        }
        if (event.group("clear") != null) {
            add(event.group("clear").equals("entirely") ? RecoveryKind.CLEAR : RecoveryKind.OTHER, line);
        } else if (event.group("behaviour") != null) {
            add(kind(event.group("behaviour")), line);
        } else if (line.mayBeFrom(NAVIGATOR)) {
            // The application that sent a goal often logs its end too, in the same words.
            String end = event.group("end");
            goals.merge(end == null ? "started" : end, 1, Integer::sum);
            failures.forget();
        }
        return true;
    }

    /** RViz and SLAM drop messages in the same words, which does no harm to a costmap. */
    private boolean noteCostmapWarning(LogLine line) {
        for (CostmapWarning.Kind kind : WARNING_KINDS) {
            if (line.has(kind.words)) {
                if (kind != CostmapWarning.Kind.DROPPED_MESSAGES || line.mayBeFrom(COSTMAP)) {
                    costmapWarnings.computeIfAbsent(kind, first -> new CostmapWarning(kind, line)).count++;
                }
                return true;
            }
        }
        return false;
    }

    private static RecoveryKind kind(String behaviour) {
        return switch (behaviour.toLowerCase(Locale.ROOT)) {
            case "spin" -> RecoveryKind.SPIN;
            case "wait" -> RecoveryKind.WAIT;
            case "backup", "back_up" -> RecoveryKind.BACKUP;
            default -> RecoveryKind.OTHER;
        };
    }

    private void add(RecoveryKind kind, LogLine line) {
        if (recoveries.size() == Limits.LOGGED_RECOVERIES) {
            throw new InputException(
                    file,
                    line.number(),
                    Text.format("more than the limit of %,d recoveries. Split the log.", Limits.LOGGED_RECOVERIES));
        }
        double time = line.time();
        String message = line.text().substring(line.text().lastIndexOf(']') + 1);
        boolean repeats = message.equals(lastMessage)
                && recoveries.get(recoveries.size() - 1).time().orElse(Double.NaN) == time;
        if (firstDisorder == 0 && (time < latest - DISORDER_SECONDS || repeats)) {
            firstDisorder = line.number();
        }
        latest = time > latest ? time : latest;
        lastMessage = message;
        recoveries.add(new LoggedRecovery(kind, line.number(), time, failures.answer(line)));
    }
}

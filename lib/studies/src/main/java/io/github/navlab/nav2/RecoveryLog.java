package io.github.navlab.nav2;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Lines;
import io.github.navlab.io.RosLog;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recoveries in a Nav2 text log: a terminal's output, {@code launch.log} or a node's own file. Each counts once,
 * when it starts, whether or not it then succeeds. Immutable.
 */
public final class RecoveryLog {
    /** Nearly every line has none of these, and looking for plain text is much quicker than for {@link #EVENT}. */
    private static final List<String> HINTS = List.of(
            "Running ", "Attempting ", "to clear ", "navigating ", "Goal ", "Navigation ", "ailed to ", "patience ");

    /** The most characters by which an event starts before its hint. */
    private static final int BEFORE_HINT = "Received request ".length();

    // A behaviour's name must end the message, so that "Running backup of the maps" is none.
    private static final Pattern EVENT = Pattern.compile(
            "(?:Running|Attempting) (?i:(?<behaviour>spin|wait|back_?up|drive_?on_?heading|assisted_?teleop))"
                    + "(?= *+(?:$|[^\\w -]))"
                    + "|(?:Goal|Navigation) (?<end>succeeded|failed|canceled)\\b"
                    + "|Received request to clear (?<clear>\\w+)"
                    + "|(?<begin>Begin navigating from current location)"
                    + "|(?<cause>[Ff]ailed to (?:make progress|plan from|generate a valid)|Controller patience exceeded)");

    private static final Pattern SEVERITY = Pattern.compile("DEBUG|INFO|WARN|ERROR|FATAL|\\bmsg:");
    private static final Pattern LOGGER = Pattern.compile("\\[([A-Za-z][\\w.]{0,200})]: $");
    private static final Pattern NAMESPACE =
            Pattern.compile("\\[([\\w.]{1,200})\\.(?:bt_navigator|behavior_server|recoveries_server)]");

    /** Nodes write to a launch log a little out of turn. */
    private static final double DISORDER_SECONDS = 5;

    private final Path file;
    private final List<LoggedRecovery> recoveries = new ArrayList<>();
    private final Map<String, Integer> goals = new TreeMap<>();
    private final TreeSet<String> robots = new TreeSet<>();
    private final RosLog log = new RosLog();
    private String cause = "unknown";
    private @Nullable String lastMessage;
    private double latest;
    private long firstDisorder;

    private RecoveryLog(Lines lines) {
        file = lines.file();
        Stream.of("started", "succeeded", "failed", "canceled").forEach(word -> goals.put(word, 0));
        boolean isLog = false;
        while (lines.next()) {
            // A log pasted from a web page has no-break spaces.
            String text = lines.text().replace('\u00a0', ' ');
            if (!isLog && lines.number() <= 3 && text.indexOf('\0') >= 0) {
                throw new InputException(
                        file, "this is not a text log. Name launch.log or a saved terminal, and unpack it if packed.");
            }
            log.note(text);
            isLog = isLog || SEVERITY.matcher(text).find();
            int first = text.length();
            for (String hint : HINTS) {
                int at = text.indexOf(hint);
                first = at < 0 ? first : Math.min(first, at);
            }
            if (first < text.length()) {
                isLog |= note(text, Math.max(0, first - BEFORE_HINT), lines);
            }
        }
        if (!isLog) {
            throw new InputException(
                    file,
                    (lines.number() == 0 ? "the file is empty." : "no line looks like a ROS log message.")
                            + " Name a log of Nav2, such as launch.log or a saved terminal.");
        }
    }

    /** Reads a log of any length; only the recoveries are kept. */
    public static RecoveryLog read(Path file) {
        try (Lines lines = Lines.openLog(file)) {
            return new RecoveryLog(lines);
        }
    }

    public static RecoveryLog read(String file) {
        return read(InputFiles.path(file));
    }

    /** The file's name, without its folder. */
    public String name() {
        return String.valueOf(file.getFileName());
    }

    /** In the log's order. */
    public List<LoggedRecovery> recoveries() {
        return Collections.unmodifiableList(recoveries);
    }

    public int count(RecoveryKind kind) {
        return (int) recoveries.stream().filter(each -> each.kind() == kind).count();
    }

    /** How many goals "started", "succeeded", "failed" and were "canceled". */
    public Map<String, Integer> goals() {
        return Collections.unmodifiableMap(goals);
    }

    /** Says if the log may hold only some of the recoveries, some twice, or those of several robots. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(log.warnings(name()));
        if (firstDisorder > 0) {
            warnings.add(
                    name() + ":" + firstDisorder
                            + ": a recovery repeats or goes back in time, as where logs were joined. Some may count twice, or have the wrong cause. Use one log, such as launch.log.");
        }
        if (goals.values().stream().allMatch(count -> count == 0)) {
            warnings.add(
                    name() + " shows no goal. If it is one node's own file, it lacks the recoveries of the others.");
        }
        if (robots.size() > 1) {
            warnings.add(name() + " holds several namespaces, such as " + Text.quote(robots.first()) + " and "
                    + Text.quote(robots.last())
                    + ", whose recoveries are counted together. Split it to tell them apart.");
        }
        return warnings;
    }

    private boolean note(String text, int from, Lines lines) {
        Matcher event = EVENT.matcher(text);
        if (!event.find(from)) {
            return false;
        }
        Matcher namespace = NAMESPACE.matcher(text);
        if (robots.size() < 2 && (text.contains(".b") || text.contains(".r")) && namespace.find()) {
            robots.add(namespace.group(1));
        }
        String failure = event.group("cause");
        if (failure != null) {
            cause = failure.contains("progress")
                    ? "no progress"
                    : failure.contains("patience") ? "no control" : "no plan";
        } else if (event.group("clear") != null) {
            add(event.group("clear").equals("entirely") ? RecoveryKind.CLEAR : RecoveryKind.OTHER, text, lines);
        } else if (event.group("behaviour") != null) {
            add(kind(event.group("behaviour")), text, lines);
        } else if (isFromNavigator(text.substring(0, event.start()))) {
            String end = event.group("end");
            goals.merge(end == null ? "started" : end, 1, Integer::sum);
            cause = "unknown";
        }
        return true;
    }

    /** The application that sent a goal often logs its end too, in the same words. */
    private static boolean isFromNavigator(String beforeMessage) {
        Matcher logger = LOGGER.matcher(beforeMessage);
        return !logger.find() || logger.group(1).contains("bt_navigator");
    }

    private static RecoveryKind kind(String behaviour) {
        return switch (behaviour.toLowerCase(Locale.ROOT)) {
            case "spin" -> RecoveryKind.SPIN;
            case "wait" -> RecoveryKind.WAIT;
            case "backup", "back_up" -> RecoveryKind.BACKUP;
            default -> RecoveryKind.OTHER;
        };
    }

    private void add(RecoveryKind kind, String text, Lines lines) {
        if (recoveries.size() == Limits.LOGGED_RECOVERIES) {
            throw lines.error(
                    Text.format("more than the limit of %,d recoveries. Split the log.", Limits.LOGGED_RECOVERIES));
        }
        double time = RosLog.stamp(text);
        String message = text.substring(text.lastIndexOf(']') + 1);
        boolean repeats = message.equals(lastMessage)
                && recoveries.get(recoveries.size() - 1).time().orElse(Double.NaN) == time;
        if (firstDisorder == 0 && (time < latest - DISORDER_SECONDS || repeats)) {
            firstDisorder = lines.number();
        }
        latest = time > latest ? time : latest;
        lastMessage = message;
        recoveries.add(new LoggedRecovery(kind, lines.number(), time, cause));
    }

    @Override
    public String toString() {
        int total = recoveries.size();
        int started = goals.getOrDefault("started", 0);
        Summary summary =
                new Summary(Text.format("%s holds %,d %s", name(), total, total == 1 ? "recovery" : "recoveries")
                        + (started == 0
                                ? "."
                                : " in " + Text.count(started, "goal")
                                        + Text.format(", of which %,d failed.", goals.get("failed"))));
        for (RecoveryKind kind : RecoveryKind.values()) {
            if (kind != RecoveryKind.OTHER || count(kind) > 0) {
                summary.row(kind.name().toLowerCase(Locale.ROOT), count(kind));
            }
        }
        if (total > 0) {
            summary.line(recoveries.stream()
                    .collect(Collectors.groupingBy(LoggedRecovery::cause, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(entry -> Text.format("%s %,d", entry.getKey(), entry.getValue()))
                    .collect(Collectors.joining(", ", "By cause: ", ".")));
        }
        return summary.lines(warnings()).toString();
    }
}

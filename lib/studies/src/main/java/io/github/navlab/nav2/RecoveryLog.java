package io.github.navlab.nav2;

import static io.github.navlab.nav2.ReleaseDifference.CLEAR_AROUND_ROBOT_IS_SILENT;
import static io.github.navlab.nav2.ReleaseDifference.PLANNER_LOGS_CALCULATION;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Lines;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The recoveries in a Nav2 text log: a terminal's output, {@code launch.log} or a node's own file. Each counts once,
 * when it starts, whether or not it then succeeds. Immutable.
 */
public final class RecoveryLog extends Result {
    private static final Map<String, String> WHERE_TO_LOOK = Map.of(
            FailureTracker.NO_PLAN,
            "The planner found no path. Check whether the global costmap blocks the robot, the goal or a narrow passage.",
            FailureTracker.NO_PROGRESS,
            "The robot hardly moved. Look for real obstacles or ghosts in the local costmap.",
            FailureTracker.NO_CONTROL,
            "The controller found no command to send. Read its message below, and look at the local costmap.",
            FailureTracker.NO_TRANSFORM,
            "A transform was missing or too old. Check TF from map to odom to the robot, and that all nodes use"
                    + " the same clock. Clearing a costmap cannot fix this.",
            FailureTracker.UNKNOWN,
            "These recoveries follow no logged failure. Check that the log holds the planner's and the controller's lines.");

    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]++");
    private static final int MOST_SHOWN = 6;
    private static final int MOST_IN_DETAILS = 50;

    private final LogScan scan;
    private final @Nullable Nav2Release release;

    private RecoveryLog(LogScan scan, @Nullable Nav2Release release) {
        this.scan = scan;
        this.release = release;
    }

    /** Reads a log of any length; only the recoveries are kept. The messages of every release are understood. */
    public static RecoveryLog read(Path file) {
        try (Lines lines = Lines.openLog(file)) {
            return new RecoveryLog(new LogScan(lines), null);
        }
    }

    public static RecoveryLog read(String file) {
        return read(InputFiles.path(file));
    }

    /** The same log, which then says what that release does not log, and warns if it is from another release. */
    public RecoveryLog withRelease(Nav2Release other) {
        return new RecoveryLog(scan, other);
    }

    /** The file's name, without its folder. */
    public String name() {
        return String.valueOf(scan.file.getFileName());
    }

    /** In the log's order. */
    public List<LoggedRecovery> recoveries() {
        return Collections.unmodifiableList(scan.recoveries);
    }

    public int count(RecoveryKind kind) {
        return (int)
                scan.recoveries.stream().filter(each -> each.kind() == kind).count();
    }

    /** How many goals "started", "succeeded", "failed" and were "canceled". */
    public Map<String, Integer> goals() {
        return Collections.unmodifiableMap(scan.goals);
    }

    /** The warnings that explain an empty or outdated costmap, one for each kind that the log has. */
    public List<CostmapWarning> costmapWarnings() {
        return List.copyOf(scan.costmapWarnings.values());
    }

    @Override
    public List<Path> inputs() {
        return List.of(scan.file);
    }

    /** Says if the log may hold only some of the recoveries, some twice, or those of several robots. */
    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(scan.warnings());
        if (release != null && scan.failures.sawHumblesPlanner && !PLANNER_LOGS_CALCULATION.holdsIn(release)) {
            warnings.add(name() + " does not seem to be from " + release.title() + ". "
                    + PLANNER_LOGS_CALCULATION.sentence());
        }
        return warnings;
    }

    @Override
    public Summary summary() {
        List<List<LoggedRecovery>> byCause = commonestFirst(LoggedRecovery::cause);
        Summary summary = new Summary(headline());
        FailureTracker.Failure last = scan.failures.lastOfAll;
        if (byCause.isEmpty() && last.line() > 0) {
            summary.line("The last failure is '" + last.cause() + "', on line " + last.line() + ": " + last.message());
        } else if (!byCause.isEmpty()) {
            String cause = byCause.get(0).get(0).cause();
            summary.advise("Start with the cause '" + cause + "'. " + WHERE_TO_LOOK.get(cause));
            summary.line(byCause.stream()
                    .map(same -> Text.format("%s %,d", same.get(0).cause(), same.size()))
                    .collect(joining(", ", "By cause: ", ".")));
        }
        List<List<LoggedRecovery>> byMessage = commonestFirst(
                each -> each.cause() + NUMBER.matcher(each.causeMessage()).replaceAll(""));
        // Every cause gets its line quoted, however rare it is.
        List<List<LoggedRecovery>> shown = new ArrayList<>();
        List<List<LoggedRecovery>> rest = new ArrayList<>();
        for (List<LoggedRecovery> same : byMessage) {
            boolean isNew = shown.stream()
                    .noneMatch(other -> other.get(0).cause().equals(same.get(0).cause()));
            (isNew || shown.size() < MOST_SHOWN ? shown : rest).add(same);
        }
        quote(shown, summary);
        if (!byCause.isEmpty()) {
            summary.line("By kind: " + kinds() + ".");
        }
        costmapWarnings().forEach(warning -> summary.line(warning.toString()));
        boolean mayLackClears = last.line() > 0 && count(RecoveryKind.CLEAR) + count(RecoveryKind.OTHER) == 0;
        if (CLEAR_AROUND_ROBOT_IS_SILENT.holdsIn(release) || (release == null && mayLackClears)) {
            summary.line(CLEAR_AROUND_ROBOT_IS_SILENT.sentence());
        }
        quote(rest.subList(0, Math.min(rest.size(), MOST_IN_DETAILS)), summary.thenDetails());
        costmapWarnings().forEach(warning -> summary.line("Line " + warning.line() + ": " + warning.message()));
        return summary;
    }

    private String headline() {
        int total = scan.recoveries.size();
        int failed = scan.goals.getOrDefault("failed", 0);
        int started = scan.goals.getOrDefault("started", 0);
        return Text.format("%s holds %,d %s", name(), total, total == 1 ? "recovery" : "recoveries")
                + (started == 0
                        ? "."
                        : " and " + Text.count(started, "goal") + ". "
                                + (failed == 0 ? "No goal" : Text.count(failed, "goal")) + " failed.");
    }

    private String kinds() {
        List<String> counts = new ArrayList<>();
        for (RecoveryKind kind : RecoveryKind.values()) {
            if (kind != RecoveryKind.OTHER || count(kind) > 0) {
                counts.add(Text.format("%s %,d", kind.name().toLowerCase(Locale.ROOT), count(kind)));
            }
        }
        return String.join(", ", counts);
    }

    private static void quote(List<List<LoggedRecovery>> groups, Summary summary) {
        if (!groups.isEmpty()) {
            summary.row("cause", "recoveries", "first on line", "the log says");
        }
        for (List<LoggedRecovery> same : groups) {
            LoggedRecovery first = same.get(0);
            summary.row(first.cause(), same.size(), first.causeLine().orElse(first.line()), first.causeMessage());
        }
    }

    private List<List<LoggedRecovery>> commonestFirst(Function<LoggedRecovery, String> key) {
        return scan.recoveries.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values().stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .toList();
    }
}

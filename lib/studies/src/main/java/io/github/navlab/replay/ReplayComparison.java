package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One recording, replayed before and after a change: the ghost time that it saves, and the marks that it loses. */
public final class ReplayComparison extends Result {
    private final Replay before;
    private final Replay after;
    private final @Nullable MarksLost lost;

    ReplayComparison(Replay before, Replay after, @Nullable MarksLost lost) {
        this.before = before;
        this.after = after;
        this.lost = lost;
    }

    public Replay before() {
        return before;
    }

    public Replay after() {
        return after;
    }

    /** What the change loses; empty if the two costmaps have different global frames, so that no cell compares. */
    public Optional<MarksLost> lost() {
        return Optional.ofNullable(lost);
    }

    /** The new value of each dotted key that differs, or that only the new settings set. */
    public Map<String, Object> changes() {
        CostmapSettings old = before.settings();
        CostmapSettings changed = after.settings();
        List<String> oldKeys = old.keys();
        Map<String, Object> changes = new LinkedHashMap<>();
        for (String key : changed.keys()) {
            if (oldKeys.contains(key) ? !old.get(key).equals(changed.get(key)) : !changed.isDefault(key)) {
                changes.put(key, changed.get(key));
            }
        }
        return Collections.unmodifiableMap(changes);
    }

    /** Whether the change includes a laser filter that turns every miss into +inf, which is no parameter of Nav2. */
    public boolean needsLaserFilter() {
        return after.trial.missesAsInf() && !before.trial.missesAsInf();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("The change " + effect()
                        + (losesMore() ? ", but it loses more marks of real obstacles than that." : "."))
                .lines(losses())
                .row("what", "before", "after");
        row(summary, "ghosts", replay -> Text.format("%,d", replay.ghostCount()));
        row(summary, "ghost time (cell-seconds)", replay -> Text.measured(replay.ghostTime()));
        if (falseMarkTime(before) + falseMarkTime(after) > 0) {
            row(summary, "false marks (cell-seconds)", replay -> Text.measured(falseMarkTime(replay)));
        }
        changes()
                .forEach((key, value) -> summary.row(
                        key,
                        before.settings().keys().contains(key)
                                ? SettingText.shown(before.settings().get(key))
                                : "",
                        SettingText.shown(value)));
        return needsLaserFilter() ? summary.row("a laser filter turns misses into +inf", "no", "yes") : summary;
    }

    @Override
    public List<Path> inputs() {
        return inputsOf(before, after);
    }

    @Override
    public List<String> warnings() {
        return after.warnings();
    }

    /** Such as "cuts the ghost time from 80 to 0 cell-seconds". */
    String effect() {
        List<String> effects = new ArrayList<>();
        boolean hasFalseMarks = !Text.measured(falseMarkTime(before)).equals(Text.measured(falseMarkTime(after)));
        if (before.ghostTime() + after.ghostTime() > 0 || !hasFalseMarks) {
            effects.add(change("the ghost time", before.ghostTime(), after.ghostTime()));
        }
        if (hasFalseMarks) {
            effects.add(change("the false marks", falseMarkTime(before), falseMarkTime(after)));
        }
        return String.join(", and ", effects);
    }

    private boolean losesMore() {
        double removed = Fixes.wrong(before) - Fixes.wrong(after);
        return lost != null && removed > 0 && lost.realCellSeconds() > removed;
    }

    /** What the change loses, in one line or none. */
    List<String> losses() {
        return lost().map(MarksLost::toString).stream().toList();
    }

    /** Each change as a line of a parameter file, with the line that it replaces. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        changes().forEach((key, value) -> lines.add(key + ": " + SettingText.shown(value) + lineOf(key)));
        return lines;
    }

    private String lineOf(String key) {
        OptionalInt line =
                before.settings().keys().contains(key) ? before.settings().line(key) : OptionalInt.empty();
        return line.isPresent() ? "  # line " + line.getAsInt() : "";
    }

    static double falseMarkTime(Replay replay) {
        return replay.falseMarks().stream().mapToDouble(FalseMark::cellSeconds).sum();
    }

    private static String change(String what, double from, double to) {
        return Text.measured(from).equals(Text.measured(to))
                ? "leaves " + what + " at " + Text.measured(to) + " cell-seconds"
                : (to < from ? "cuts " : "raises ") + what + " from " + Text.measured(from) + " to " + Text.measured(to)
                        + " cell-seconds";
    }

    private void row(Summary summary, String name, Function<Replay, String> value) {
        summary.row(name, value.apply(before), value.apply(after));
    }
}

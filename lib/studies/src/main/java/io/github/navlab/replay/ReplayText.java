package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.ReleaseDifference;
import io.github.navlab.result.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The wording of a replay. */
final class ReplayText {
    private static final int SHOWN_GHOSTS = 4;
    private static final int DETAILED_GHOSTS = 50;
    private static final double SHORTEST_SECONDS = 1;
    /** TF often starts a little after the sensors. More than this share without TF is worth a warning. */
    private static final double NOTABLE_SHARE = 0.1;

    private ReplayText() {}

    static Summary summary(Replay replay, boolean fixesWereTried) {
        List<Ghost> ghosts = replay.ghosts();
        Summary summary = new Summary(finding(replay));
        List<ReplayComparison> fixes = replay.fixes();
        Optional<ReplayComparison> tradeOff = Fixes.tradeOff(replay.rejectedFixes());
        if (!fixes.isEmpty()) {
            advise(
                    summary,
                    ghosts.size() > 1 ? "As the best fix for all ghosts together, " : "To fix this, ",
                    fixes.get(0));
        } else if (tradeOff.isPresent()) {
            advise(summary, "Every change that helps also loses other marks. If you accept that, ", tradeOff.get());
        } else if (fixesWereTried && !(ghosts.isEmpty() && replay.falseMarks().isEmpty())) {
            summary.advise(noFix(replay));
        }
        table(summary, ghosts, 0, SHOWN_GHOSTS);
        Set<List<Object>> explained = new HashSet<>();
        ghosts.stream()
                .limit(SHOWN_GHOSTS)
                .filter(ghost -> explained.add(List.of(ghost.cause(), ghost.parameter())))
                .forEach(ghost -> summary.line("Ghost " + (ghosts.indexOf(ghost) + 1) + ": " + ghost.explanation()));
        replay.falseMarks().forEach(mark -> summary.line("False marks: " + mark.explanation()));
        replay.sources().forEach(source -> describe(summary, replay, source));
        summary.thenDetails();
        if (ghosts.size() > SHOWN_GHOSTS) {
            summary.line("More ghosts:");
            table(summary, ghosts, SHOWN_GHOSTS, DETAILED_GHOSTS);
        }
        fixes.stream().skip(1).forEach(fix -> summary.line("Also helps: " + tried(fix)));
        replay.rejectedFixes().forEach(fix -> summary.line("Tried, not advised: " + tried(fix)));
        return summary;
    }

    /** What may make one run differ from the robot's. */
    static List<String> warnings(Run run, ReplayOptions options) {
        Set<String> warnings = new LinkedHashSet<>(run.probe.warnings());
        if (run.skippedUpdates > NOTABLE_SHARE * run.updates) {
            warnings.add(Text.format(
                    "%,d of %,d updates were skipped, because TF has no pose of the robot at their time: %s.",
                    run.skippedUpdates, run.updates, run.frames.coverage(run.settings.text("robot_base_frame"))));
        }
        for (Feed feed : run.feeds) {
            if (feed.dropped > NOTABLE_SHARE * feed.messages && !feed.droppedFrame.isEmpty()) {
                warnings.add(Text.format(
                        "%,d of %,d messages on %s were dropped, because TF does not cover their stamps: %s.",
                        feed.dropped, feed.messages, feed.topic, run.frames.coverage(feed.droppedFrame)));
            }
            if (feed.latest instanceof CloudReading cloud && !cloud.knowsSensor) {
                warnings.add("The clouds on " + feed.topic
                        + " are not in their sensor's frame, so Nav2 starts rays and frusta at the wrong place,"
                        + " and navlab may miss ghosts. Set "
                        + feed.keys.key("sensor_frame") + " to the sensor's frame.");
            }
            if (feed.stoppedClearing(NOTABLE_SHARE * run.updates)) {
                warnings.add(Text.format(
                        "%s cleared nothing at %,d of %,d updates, because its source %s was overdue: %s.",
                        Text.quote(feed.keys.layer()),
                        feed.overdue,
                        run.updates,
                        Text.quote(feed.keys.name()),
                        SettingText.stated(feed.keys, "expected_update_rate")));
            }
            if (run.settings.release().isEmpty() && feed.hasMarked) {
                releaseDifferences(feed.keys).forEach(difference -> warnings.add(difference.warning()));
            }
            List<String> names = SourceTopics.candidates(feed.keys.topic(), options.costmapNode, options.remaps);
            if (names.indexOf(feed.topic) > 0
                    && run.settings
                            .release()
                            .filter(ReleaseDifference.TOPIC_BELOW_COSTMAP::holdsIn)
                            .isPresent()) {
                warnings.add("In your release, Nav2 listens on " + names.get(0) + " and not on " + feed.topic
                        + ", unless the launch file remaps it: " + SettingText.stated(feed.keys, "topic") + ".");
            }
        }
        return List.copyOf(warnings);
    }

    /** The differences between releases that these settings would show in more than a few cells. */
    private static List<ReleaseDifference> releaseDifferences(Block source) {
        List<ReleaseDifference> differences = new ArrayList<>();
        CostmapSettings settings = source.costmap();
        if (source.kind() != LayerKind.STVL && source.ofLayer().number("combination_method") > 1) {
            differences.add(ReleaseDifference.METHOD_ABOVE_1_WRITES_NOTHING);
        }
        if (source.kind() == LayerKind.VOXEL
                && source.ofLayer().number("min_obstacle_height") > source.number("min_obstacle_height")) {
            differences.add(ReleaseDifference.VOXEL_LAYER_IGNORES_MIN_HEIGHT);
        }
        if (source.kind() == LayerKind.OBSTACLE && !source.takesScans() && source.flag("marking")) {
            differences.add(ReleaseDifference.OBSTACLE_RANGE_IN_3D);
        }
        if (settings.layers().stream()
                .anyMatch(layer -> settings.kind(layer) == LayerKind.STATIC
                        && settings.flag(layer + ".footprint_clearing_enabled"))) {
            differences.add(ReleaseDifference.STATIC_LAYER_ERASES_FOOTPRINT);
        }
        return differences;
    }

    private static String finding(Replay replay) {
        double skipped = (double) replay.skippedUpdates() / replay.times().length;
        String whole = Text.measured(replay.duration()) + " s";
        String span = skipped > NOTABLE_SHARE
                ? " in the " + Text.measured((1 - skipped) * replay.duration()) + " s of " + whole
                        + " that have a pose of the robot"
                : " in " + whole;
        if (!replay.ghosts().isEmpty()) {
            Ghost worst = replay.ghosts().get(0);
            return (replay.ghostCount() == 1
                            ? "There is 1 ghost" + span + ". It "
                            : "There are " + Text.count(replay.ghostCount(), "ghost") + span + ". The worst ")
                    + worst.description() + ".";
        }
        if (replay.sources().stream().noneMatch(ReplayedSource::hasMarked)) {
            return "No source marks anything" + span + ", so the costmap sees no obstacle.";
        }
        if (replay.falseMarks().isEmpty() && replay.duration() < SHORTEST_SECONDS) {
            return "The recording is too short to show a ghost: its messages span " + Text.measured(replay.duration())
                    + " s.";
        }
        if (replay.falseMarks().isEmpty() && Arrays.stream(replay.lethalCells()).allMatch(cells -> cells == 0)) {
            return "No mark becomes a lethal cell" + span + ", so the costmap sees no obstacle." + whyNotLethal(replay);
        }
        if (replay.falseMarks().isEmpty() && !replay.mostlyOverdue().isEmpty()) {
            Block late = replay.mostlyOverdue().get(0);
            return "There is no ghost" + span + ", but any obstacle that leaves would become one: "
                    + Text.quote(late.layer()) + " does not clear while its source " + Text.quote(late.name())
                    + " is overdue.";
        }
        return replay.falseMarks().isEmpty()
                ? "There is no ghost" + span + ": no mark stays after a sensor has shown that its object is gone."
                : "There is no ghost" + span + ", but "
                        + (replay.falseMarks().get(0).kind() == FalseMark.Kind.FLOOR
                                ? "the floor"
                                : "the robot's own body")
                        + " is marked as an obstacle.";
    }

    private static String whyNotLethal(Replay replay) {
        return replay.sources().stream()
                .filter(ReplayedSource::hasMarked)
                .map(source -> new Block(replay.settings(), source.layer()))
                .filter(layer -> layer.kind() != LayerKind.OBSTACLE && layer.number("mark_threshold") > 0)
                .findFirst()
                .map(layer -> " A cell needs more marked voxels than it gets: "
                        + SettingText.stated(layer, "mark_threshold") + ".")
                .orElse(" The marks may all lie under the footprint, or the layer may not write into the costmap.");
    }

    private static void advise(Summary summary, String opening, ReplayComparison fix) {
        List<String> lines = fix.lines();
        String filter = "make the laser's driver or a laser filter report a miss as +inf";
        String set = lines.size() == 1 ? "set this parameter:" : "set these parameters:";
        if (lines.isEmpty()) {
            summary.advise(opening + filter + ".");
        } else {
            summary.advise(opening + (fix.needsLaserFilter() ? filter + ", and " : "") + set, lines);
        }
        summary.advise("In a second replay, the change " + fix.effect() + ".");
        fix.losses().forEach(summary::advise);
        fix.after().warnings().stream()
                .filter(warning -> !fix.before().warnings().contains(warning))
                .forEach(warning -> summary.advise("Before you apply it: " + warning));
    }

    private static String noFix(Replay replay) {
        if (replay.falseMarks().isEmpty() && replay.ghosts().stream().allMatch(Fixes::decaysQuickly)) {
            return "These marks decay quickly, so no change is needed.";
        }
        String tried = replay.rejectedFixes().isEmpty()
                ? "navlab knows no parameter that fixes this."
                : "None of the changes that were tried helps enough.";
        if (replay.ghosts().isEmpty()) {
            return tried + " Filter these points out before they reach the costmap.";
        }
        return tried
                + switch (replay.ghosts().get(0).cause()) {
                    case RAYS_AT_OTHER_HEIGHT, NO_RETURN_BEHIND, BETWEEN_RAYS, OUT_OF_VIEW ->
                        " Try STVL for this source: its marks expire without any ray.";
                    default -> "";
                };
    }

    private static void table(Summary summary, List<Ghost> ghosts, int from, int to) {
        if (!ghosts.isEmpty()) {
            summary.row("ghost", "at (m)", "cells", "marked at (s)", "stays (s)", "source", "in the way", "cause");
        }
        for (int i = from; i < Math.min(to, ghosts.size()); i++) {
            Ghost ghost = ghosts.get(i);
            summary.row(
                    i + 1,
                    Text.position(ghost.position().x(), ghost.position().y()),
                    ghost.cells(),
                    Text.measured(ghost.markedAt()),
                    Text.measured(ghost.seconds()),
                    ghost.source(),
                    ghost.wasInTheWay() ? "yes" : "no",
                    ghost.cause().phrase());
        }
    }

    private static void describe(Summary summary, Replay replay, ReplayedSource source) {
        String name = "Source " + Text.quote(source.name());
        if (source.topic().isEmpty()) {
            summary.line(name + " is silent.");
            return;
        }
        String written = new Block(replay.settings(), source.layer())
                .source(source.name())
                .topic();
        ReplayOptions options = replay.player.options;
        int place =
                SourceTopics.candidates(written, options.costmapNode, Map.of()).indexOf(source.topic());
        String where = written.startsWith("/") || place < 0
                ? ""
                : place == 0 ? " (below the costmap)" : " (beside the costmap)";
        String text = name + " reads " + source.topic() + where + ": " + Text.count(source.messages(), "message")
                + (source.dropped() == 0 ? "." : Text.format(", of which %,d were dropped.", source.dropped()));
        long points =
                source.losses().stream().mapToLong(ReplayedSource.Loss::points).sum();
        summary.line(
                points == 0 ? text : text + " It marks nothing. Where its " + Text.count(points, "point") + " went:");
        for (ReplayedSource.Loss loss : source.losses()) {
            String stated = loss.parameter().isEmpty() ? "" : SettingText.stated(replay.settings(), loss.parameter());
            summary.row(Text.measured(100.0 * loss.points() / points) + "%", loss.reason(), stated);
        }
    }

    private static String tried(ReplayComparison fix) {
        List<String> changes = new ArrayList<>(fix.needsLaserFilter() ? List.of("misses as +inf") : List.of());
        fix.changes().forEach((key, value) -> changes.add(key + "=" + SettingText.shown(value)));
        return String.join(", ", changes) + ". This " + fix.effect() + ". " + String.join(" ", fix.losses());
    }
}

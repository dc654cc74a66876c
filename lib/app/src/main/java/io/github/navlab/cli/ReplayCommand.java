package io.github.navlab.cli;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.EffectiveParameters;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.replay.CellHistory;
import io.github.navlab.replay.DecaySweep;
import io.github.navlab.replay.Replay;
import io.github.navlab.replay.ReplayComparison;
import io.github.navlab.replay.ReplayOptions;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.view.Views;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Plays a recording through a costmap: finds the ghost obstacles, names their causes and tries fixes.")
final class ReplayCommand extends Analysis {
    private static final int MOST_TIMES = 1000;

    @Parameters(index = "0", paramLabel = "PARAMS", description = "The parameter file, such as nav2_params.yaml.")
    Path file;

    @Parameters(index = "1", paramLabel = "RECORDING", description = "A ROS 1 bag, or a ROS 2 recording or its folder.")
    Path recording;

    @Option(
            names = "--costmap",
            paramLabel = "NAME",
            description = "The costmap; by default the first with a sensor, local before global.")
    @Nullable
    String costmapName;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Change a dotted key, and compare with the unchanged file. May be repeated.")
    List<String> assignments = new ArrayList<>();

    @Option(
            names = "--compare",
            paramLabel = "PARAMS",
            description = "Replay a second parameter file, and compare with the first.")
    @Nullable
    Path secondFile;

    @Option(
            names = "--cells-at",
            paramLabel = "S,S",
            description = "Keep the lethal cells at these seconds from the start.")
    List<String> cellsAt = new ArrayList<>();

    @Option(
            names = "--explain",
            paramLabel = "X,Y,S",
            description = "Explain the cell at X,Y, at S seconds from the start.")
    List<String> cells = new ArrayList<>();

    @Option(
            names = "--decays",
            paramLabel = "S,S",
            description = "For STVL, the values of voxel_decay to sweep; by default ten.")
    List<String> decays = new ArrayList<>();

    @Option(names = "--no-advice", description = "Try no fix and sweep no decay, so the sensors are read only once.")
    boolean noAdvice;

    @Mixin
    ReplayFlags input = new ReplayFlags();

    @Mixin
    ReleaseFlag release = new ReleaseFlag();

    @Override
    Map<String, String> flags() {
        Map<String, String> flags = new HashMap<>(ReleaseFlag.NAMES);
        flags.putAll(ReplayFlags.NAMES);
        return flags;
    }

    @Override
    Outcome analyse() {
        EffectiveParameters costmap = costmap(file);
        ReplayOptions options = input.options(release.release)
                .withCostmapNode(costmap.costmap())
                .withSnapshots(seconds("--cells-at", cellsAt))
                .withAdvice(false);
        List<double[]> asked = cells.stream()
                .map(text -> Typed.numbers("--explain", text, "X,Y,SECONDS, such as 1.5,-0.2,12", 3, 3))
                .toList();
        double[] swept = seconds("--decays", decays);
        CostmapSettings changed = (secondFile == null ? costmap : costmap(secondFile)).settings();
        for (String assignment : assignments) {
            changed = ReplayFlags.set(changed, assignment);
        }
        boolean compares = secondFile != null || !assignments.isEmpty();
        Optional<ReplayComparison> comparison =
                compares ? compare(costmap.settings(), changed, options) : Optional.empty();
        Replay plain = comparison.isPresent() ? comparison.get().after() : Replay.of(changed, recording, options);
        Replay replay = noAdvice ? plain : plain.withFixes();
        Optional<DecaySweep> sweep = swept.length > 0 || (!noAdvice && hasStvl(replay))
                ? Optional.of(replay.sweepDecay(swept))
                : Optional.empty();
        List<CellHistory> histories = asked.stream()
                .map(cell -> replay.explain(new Point(cell[0], cell[1]), cell[2]))
                .toList();

        List<Object> parts = new ArrayList<>(histories);
        comparison.ifPresent(parts::add);
        parts.add(replay);
        sweep.ifPresent(parts::add);
        parts.addAll(report == null ? snapshotLines(replay) : replay.snapshots());
        if (report != null) {
            parts.add(Views.animate(replay));
            replay.ghosts().stream().limit(1).forEach(ghost -> parts.add(replay.explain(ghost)));
            replay.fixes().stream().limit(1).forEach(fix -> parts.add(Views.plot(fix)));
        }
        Outcome outcome = new Outcome(parts.toArray());
        ReplayJson.put(outcome.json.put("costmap", costmap.costmap()), replay)
                .put("fixes", replay.fixes().stream().map(ReplayJson::of))
                .put("rejectedFixes", replay.rejectedFixes().stream().map(ReplayJson::of))
                .put("decaySweep", sweep.map(ReplayJson::of))
                .put("cells", histories.stream().map(ReplayJson::of));
        if (compares) {
            outcome.json
                    .put("before", comparison.map(both -> ReplayJson.put(new Json(), both.before())))
                    .put("change", comparison.map(ReplayJson::of));
        }
        return outcome;
    }

    /** A change may be just what makes a replay possible, such as the right topic or frame. */
    private Optional<ReplayComparison> compare(
            CostmapSettings unchanged, CostmapSettings changed, ReplayOptions options) {
        Replay before;
        try {
            before = Replay.of(unchanged, recording, options);
        } catch (InputException e) {
            warn("nothing is compared, because the unchanged file cannot be replayed: " + e.getMessage());
            return Optional.empty();
        }
        return Optional.of(before.comparedWith(changed));
    }

    private EffectiveParameters costmap(Path path) {
        Nav2Parameters parameters = release.parameters(path);
        if (parameters.costmaps().isEmpty()) {
            parameters.requireLoadable();
        }
        List<String> names = parameters.costmaps().stream()
                .sorted(Comparator.comparing(name -> !name.endsWith("local_costmap")))
                .toList();
        String name = costmapName != null
                ? costmapName
                : names.stream()
                        .filter(candidate ->
                                hasSources(parameters.despiteFaults(candidate).settings()))
                        .findFirst()
                        .orElse(names.get(0));
        EffectiveParameters costmap = parameters.despiteFaults(name);
        warn(costmap.warnings());
        return costmap;
    }

    private static boolean hasSources(CostmapSettings settings) {
        return settings.layers().stream()
                .anyMatch(layer -> !settings.sources(layer).isEmpty() && settings.flag(layer + ".enabled"));
    }

    private static boolean hasStvl(Replay replay) {
        return replay.sources().stream()
                .anyMatch(source -> source.hasMarked() && replay.settings().kind(source.layer()) == LayerKind.STVL);
    }

    private static List<Result> snapshotLines(Replay replay) {
        List<String> lines = replay.snapshots().stream().map(Result::finding).toList();
        return lines.isEmpty()
                ? List.of()
                : List.of(Result.of(
                        new Summary(Text.count(lines.size(), "snapshot") + "; --json lists the cells.").lines(lines),
                        replay.inputs()));
    }

    private static double[] seconds(String option, List<String> lists) {
        return lists.stream()
                .flatMapToDouble(
                        text -> Arrays.stream(Typed.numbers(option, text, "seconds, such as 2,10.5", 1, MOST_TIMES)))
                .toArray();
    }
}

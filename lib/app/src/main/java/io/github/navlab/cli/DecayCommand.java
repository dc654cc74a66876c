package io.github.navlab.cli;

import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DecayBench;
import io.github.navlab.costmap.DecayOutcome;
import io.github.navlab.costmap.DecayTradeOff;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.LiveBench;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.LayerChoice;
import io.github.navlab.replay.MeasuredRobot;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.view.Views;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Says whether and when each sensor layer of a costmap clears an obstacle, and which decays suit the robot.")
final class DecayCommand extends Analysis {
    @Parameters(paramLabel = "PARAMS", description = "The parameter file, such as nav2_params.yaml.")
    Path file;

    @Option(
            names = "--costmap",
            paramLabel = "NAME",
            description = "The costmap; by default the first with a 3-D layer, local before global.")
    String costmapName = "";

    @Option(
            names = "--layer",
            paramLabel = "NAME",
            description = "The layer; by default the first STVL, or else VoxelLayer, or else ObstacleLayer.")
    String layerName = "";

    @Option(
            names = "--recording",
            paramLabel = "BAG",
            description = "Measure the speed and the sensors' mount, view, range and rate from this recording.")
    @Nullable
    Path recording;

    @Option(
            names = "--remap",
            paramLabel = "FROM=TO",
            description = "A topic's name in the file, and in the recording.")
    Map<String, String> remaps = new LinkedHashMap<>();

    @Option(names = "--bench-only", description = "Skip the trade-off between a short and a long voxel_decay.")
    boolean benchOnly;

    @Mixin
    RobotFlags robot = new RobotFlags();

    @Mixin
    ReleaseFlag release = new ReleaseFlag();

    @Override
    Map<String, String> flags() {
        return ReleaseFlag.NAMES;
    }

    @Override
    Outcome analyse() {
        if (recording == null) {
            refuseWithout("--recording", "--remap");
        }
        LayerChoice choice = LayerChoice.of(release.parameters(file), costmapName, layerName);
        Optional<MeasuredRobot> measured =
                Optional.ofNullable(recording).map(bag -> MeasuredRobot.of(choice, bag, remaps()));
        DecayAssumptions assumed = robot.appliedTo(measured.map(MeasuredRobot::assumptions)
                .orElseGet(() -> located(choice, () -> DecayAssumptions.forLayer(choice.settings(), choice.layer()))));
        Map<String, RangeSensor> sensors =
                robot.sensors(choice, measured.map(MeasuredRobot::sensors).orElse(Map.of()));
        LiveBench live = located(choice, () -> LiveBench.of(choice.settings(), choice.layer(), sensors));
        DecayBench bench = located(choice, () -> DecayBench.of(choice.settings(), choice.layer()));
        Map<LayerChoice, LiveBench> layers = new LinkedHashMap<>(Map.of(choice, live));
        for (LayerChoice other : choice.others()) {
            unlessRefused(
                            Text.quote(other.layer()) + " of " + other.shortName(),
                            () -> LiveBench.of(other.settings(), other.layer()))
                    .ifPresent(result -> layers.put(other, result));
        }
        Optional<DecayTradeOff> tradeOff = benchOnly || choice.settings().kind(choice.layer()) != LayerKind.STVL
                ? Optional.empty()
                : unlessRefused("the trade-off", () -> DecayTradeOff.of(choice.settings(), choice.layer(), assumed));
        if (robot.hasLidar()
                && (tradeOff.isEmpty() || assumed.sensor() instanceof DepthCamera)
                && sensors.values().stream().allMatch(DepthCamera.class::isInstance)) {
            warn("the --lidar options had no effect. They need a layer that hears a lidar, and --lidar-mount.");
        }
        warn(choice.warnings());
        List<Object> parts = new ArrayList<>(List.of(live, overview(choice, layers, bench)));
        measured.ifPresent(parts::add);
        tradeOff.ifPresent(parts::add);
        if (tradeOff.isPresent() && assumed.equals(DecayAssumptions.forLayer(choice.settings(), choice.layer()))) {
            parts.add(Result.of(
                    new Summary("To simulate your own robot, give --recording, or --speed and the sensor's options."),
                    List.of()));
        }
        if (report != null) {
            parts.add(Views.plot(bench));
        }
        if (verbose) {
            tradeOff.map(DecayTradeOff::trialTable).ifPresent(parts::add);
        }
        Outcome outcome = new Outcome(parts.toArray());
        DecayJson.put(outcome.json, bench)
                .put("obstacle", DecayJson.of(bench.obstacle()))
                .put("costmap", choice.costmap())
                .put("layer", choice.layer())
                .put("live", DecayJson.of(choice, live))
                .put(
                        "liveLayers",
                        layers.entrySet().stream().map(layer -> DecayJson.of(layer.getKey(), layer.getValue())))
                .put("emptyClouds", DecayJson.put(new Json(), bench.withEmptyClouds()))
                .put("tradeOff", json ? tradeOff.map(DecayJson::of) : null)
                .put("measured", measured.map(DecayJson::of))
                .put("notSimulated", choice.notSimulated());
        return outcome;
    }

    /** ROS spells a remap FROM:=TO. */
    private Map<String, String> remaps() {
        Map<String, String> plain = new HashMap<>();
        remaps.forEach((from, to) -> plain.put(from.replaceFirst(":$", ""), to));
        return plain;
    }

    private <T> T located(LayerChoice choice, Supplier<T> study) {
        try {
            return study.get();
        } catch (InputException e) {
            throw new InputException(file, "in " + Text.oneLine(choice.costmap()) + ": " + e.getMessage());
        }
    }

    /** The chosen layer has answered by now, so a further study that is past a limit is skipped rather than fatal. */
    private <T> Optional<T> unlessRefused(String what, Supplier<T> study) {
        try {
            return Optional.of(study.get());
        } catch (InputException e) {
            warn(what + " was not run: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** One changed value is spelt out, and more are summed up. */
    private static String changes(LiveBench live) {
        Map<String, Object> values = live.advisedValues();
        if (values.size() == 1) {
            String key = values.keySet().iterator().next();
            return key.replace(live.layer() + ".", "") + ": " + values.get(key);
        } else if (values.containsKey(live.layer() + ".observation_sources")) {
            return "add a clearing source" + (live.advice().size() > 1 ? ", and more" : "");
        }
        return live.advice().isEmpty() ? "none" : "change " + values.size() + " settings";
    }

    private static Result overview(LayerChoice choice, Map<LayerChoice, LiveBench> layers, DecayBench silent) {
        Summary summary = choice.summary();
        if (layers.size() > 1) {
            summary.line("The other sensor layers, with their sensors working:")
                    .row("costmap", "layer", "in open space", "with a wall behind", "advice");
            layers.entrySet().stream()
                    .skip(1)
                    .forEach(other -> summary.row(
                            other.getKey().shortName(),
                            other.getKey().layer(),
                            other.getValue().openSpace(),
                            other.getValue().wallBehind(),
                            changes(other.getValue())));
            if (layers.values().stream()
                    .skip(1)
                    .anyMatch(other -> !other.advice().isEmpty())) {
                summary.line("Before you change one of these layers, read its full answer: use --costmap and --layer.");
            }
        }
        // Every ray layer keeps its marks in silence. For STVL that is a fault which working sensors hide.
        boolean stale = choice.settings().kind(choice.layer()) == LayerKind.STVL
                && silent.outcome() == DecayOutcome.NEVER_CLEARS
                && silent.withEmptyClouds().outcome() == DecayOutcome.CLEARS;
        (stale ? summary : summary.thenDetails())
                .line(silent.finding())
                .lines(silent.causes())
                .thenDetails();
        silent.summary().rows().forEach(row -> summary.row(row.toArray()));
        return Result.of(summary, choice.inputs());
    }
}

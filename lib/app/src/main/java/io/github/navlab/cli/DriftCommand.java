package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.DriftOptions;
import io.github.navlab.trajectory.SegmentDrift;
import io.github.navlab.trajectory.Trajectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "KITTI's odometry errors: drift per distance, over segments of the true path.")
final class DriftCommand extends Analysis {
    @Parameters(
            arity = "1..*",
            hideParamSyntax = true,
            paramLabel = "TRUTH ESTIMATE",
            description = "Two files in any format, or a recording and two topics.")
    List<String> words = new ArrayList<>();

    @Option(names = "--align", order = 1, paramLabel = "MODE", description = "6dof, 7dof, scale or scale_7dof.")
    String align = "none";

    @Option(
            names = "--lengths",
            order = 2,
            split = ",",
            paramLabel = "M",
            description = "Segment lengths (100,200,...,800).")
    List<Double> lengths = new ArrayList<>();

    @Option(names = "--step", order = 3, paramLabel = "N", description = "Start a segment at every Nth frame (10).")
    int step = 10;

    @Mixin
    ClockFlags clock = new ClockFlags();

    @Mixin
    PoseFlags poses = new PoseFlags();

    @Mixin
    FailAbove failAbove = new FailAbove();

    @Override
    Map<String, String> flags() {
        return EvoNames.FLAGS;
    }

    @Override
    Outcome analyse() {
        DriftOptions options =
                DriftOptions.defaults().withFit(fit()).withStep(step).withMatching(poses.addTo(clock.options()));
        if (!lengths.isEmpty()) {
            options = options.withLengths(
                    lengths.stream().mapToDouble(length -> length).toArray());
        }
        List<Trajectory> pair = new TrajectorySource(words, poses).readPair();
        SegmentDrift drift = SegmentDrift.of(pair.get(0), pair.get(1), options);
        Map<String, Double> figures = new TreeMap<>(Map.of(
                "translationPercent",
                drift.translationPercent(),
                "rotationDegPer100m",
                drift.rotationDegPer100m(),
                "ateRmse",
                drift.ateRmse(),
                "frameErrorMetres",
                drift.frameErrorMetres(),
                "frameErrorDegrees",
                drift.frameErrorDegrees()));
        warn(drift.warnings());
        Outcome outcome = new Outcome(drift);
        outcome.json.put("segments", drift.segments());
        figures.forEach(outcome.json::put);
        outcome.json.put(
                "lengths",
                drift.byLength().stream()
                        .map(at -> new Json()
                                .put("length", at.length())
                                .put("segments", at.segments())
                                .put("translationPercent", at.translationPercent())
                                .put("rotationDegPer100m", at.rotationDegPer100m())));
        outcome.json.put("alignment", PoseErrorCommand.describe(drift.transform()));
        PoseErrorCommand.describe(this, drift.timeOffset(), drift.bodyOffset(), drift.suspects(), outcome.json);
        warn(failAbove.check(figures, "", outcome));
        return outcome;
    }

    private DriftOptions.Fit fit() {
        return switch (align) {
            case "none" -> DriftOptions.Fit.NONE;
            case "6dof" -> DriftOptions.Fit.RIGID;
            case "7dof" -> DriftOptions.Fit.SIMILARITY;
            case "scale" -> DriftOptions.Fit.SCALE;
            case "scale_7dof" -> DriftOptions.Fit.SIMILARITY_SCALE;
            default ->
                throw new InputException(Text.quote(align) + " is no alignment. Use 6dof, 7dof, scale or scale_7dof.");
        };
    }
}

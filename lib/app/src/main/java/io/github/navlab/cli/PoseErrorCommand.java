package io.github.navlab.cli;

import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.BodyOffset;
import io.github.navlab.trajectory.ComparisonJson;
import io.github.navlab.trajectory.ErrorStretch;
import io.github.navlab.trajectory.GeodeticPoint;
import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.PoseJump;
import io.github.navlab.trajectory.RmseInterval;
import io.github.navlab.trajectory.Rpe;
import io.github.navlab.trajectory.Suspect;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.view.TrajectoryCharts;
import io.github.navlab.view.Views;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The steps of evo_ape and evo_rpe: thin, crop, match, measure, and print in evo's layout. */
abstract class PoseErrorCommand extends EvoCommand {
    @Parameters(
            arity = "1..*",
            hideParamSyntax = true,
            paramLabel = "[FORMAT] REFERENCE ESTIMATE",
            description = "FORMAT is tum, kitti, euroc or csv, before two files; or bag, bag2 or mcap, before a"
                    + " recording and two topics.")
    List<String> words = new ArrayList<>();

    @Option(
            names = {"-r", "--pose_relation"},
            order = 1,
            paramLabel = "NAME",
            description = EvoNames.RELATION_HELP)
    @Nullable
    String relation;

    @Option(names = "--t_start", order = 25, paramLabel = "S", description = "Use the reference from this time.")
    double start = Double.NEGATIVE_INFINITY;

    @Option(names = "--t_end", order = 26, paramLabel = "S", description = "Use the reference up to this time.")
    double end = Double.POSITIVE_INFINITY;

    @Option(names = "--change_unit", order = 35, paramLabel = "UNIT", description = "mm, cm, m, km, deg or rad.")
    @Nullable
    String unit;

    @Option(names = "--save_results", order = 45, paramLabel = "FILE.zip", description = "Write a zip for evo_res.")
    @Nullable
    Path results;

    @Mixin
    FailAbove failAbove = new FailAbove();

    @Option(
            names = "--min_coverage",
            order = 901,
            paramLabel = "SHARE",
            converter = Typed.Share.class,
            description = "Exit 1 if the estimate covers less of the reference than this, such as 0.9.")
    @Nullable
    Double minCoverage;

    abstract PoseErrors measure(MatchedPoses matched);

    @Override
    final Outcome evaluate() {
        TrajectorySource source = new TrajectorySource(words, poses);
        MatchOptions options = minCoverage == null ? matching() : matching().withMinCoverage(minCoverage);
        List<Trajectory> pair = aboutOrigin(source.readPair());
        Trajectory reference = pair.get(0);
        Trajectory estimate = pair.get(1);
        if (!motionFilter.isEmpty() && !(reference.hasTimes() && estimate.hasTimes())) {
            throw new InputException(
                    "--motion_filter needs times: without them, the rows would no longer pair. Remove it.");
        }
        double offset = timeOffset(reference, estimate);
        reference = thinned(reference);
        reference = Double.isFinite(start) || Double.isFinite(end) ? reference.between(start, end) : reference;
        PoseErrors errors = measure(MatchedPoses.of(reference, thinned(estimate), options.withTimeOffset(offset)));
        errors = unit == null ? errors : errors.in(EvoNames.unit(unit));

        warn(errors.warnings());
        Outcome outcome = new Outcome(errors);
        if (json) {
            describe(errors, outcome.json);
            notes.addAll(errors.matched().notes());
        } else if (!verbose) {
            notes.addAll(errors.notes());
        }
        warn(failAbove.check(errors.statistics().asMap(), "", outcome));
        checkCoverage(errors.matched().coverage(), outcome);
        outcome.printing((verbose ? details(errors) : "") + title(errors) + "\n\n" + statistics(errors));

        if (plots()) {
            savePlots(
                    List.of("map", "raw"),
                    List.of(TrajectoryCharts.errorMap(errors, plotMode), Views.plot(errors, "errors")));
        }
        if (results != null) {
            EvoResultFile.write(results, errors, title(errors), source.names);
        }
        return outcome;
    }

    private void checkCoverage(double coverage, Outcome outcome) {
        if (minCoverage != null && coverage < minCoverage) {
            warn(failAbove.fail(
                    "coverage",
                    "The coverage is " + Text.atMost(coverage) + ", below the limit of " + Text.given(minCoverage)
                            + ".",
                    outcome));
        } else if (minCoverage == null
                && !failAbove.limits.isEmpty()
                && coverage < MatchOptions.defaults().minCoverage()) {
            warn("--fail-above does not check the coverage. Add --min_coverage 0.8 to fail such a run.");
        }
    }

    private static String title(PoseErrors errors) {
        MatchOptions options = errors.matched().options();
        Alignment alignment = options.alignment();
        StringBuilder title = new StringBuilder(errors instanceof Ate ? "APE" : "RPE");
        title.append(" w.r.t. " + errors.relation().description() + " ("
                + errors.unit().symbol() + ")\n");
        title.append(errors instanceof Rpe rpe ? "for delta = " + rpe.delta() + "\n" : "");
        boolean both = alignment == Alignment.SCALE_AND_ORIGIN;
        title.append("(" + (both ? Alignment.SCALE : alignment).description() + ")");
        if (options.alignedPoses().isPresent() && alignment != Alignment.NONE && alignment != Alignment.ORIGIN) {
            title.append(" (aligned poses: " + options.alignedPoses().getAsInt() + ")");
        }
        title.append(both ? "\n(" + Alignment.ORIGIN.description() + ")" : "");
        if (options.plane().isPresent()) {
            title.append("\n(projected to " + options.plane().get().name().toLowerCase(Locale.ROOT) + " plane)");
        }
        return title.toString();
    }

    private static String statistics(PoseErrors errors) {
        StringBuilder lines = new StringBuilder();
        for (Map.Entry<String, Double> figure : errors.statistics().asMap().entrySet()) {
            // Python rounds the exact binary value, where Java's formatter would round its shortest decimal.
            BigDecimal value = new BigDecimal(figure.getValue()).setScale(6, RoundingMode.HALF_EVEN);
            lines.append(
                    " ".repeat(10 - figure.getKey().length()) + figure.getKey() + "\t" + value.toPlainString() + "\n");
        }
        return lines.toString();
    }

    private static String details(PoseErrors errors) {
        Similarity transform = errors.matched().transform();
        List<String> lines = new ArrayList<>(List.of(RULE));
        lines.addAll(errors.notes());
        for (Summary.Part part : errors.summary().details()) {
            if (part instanceof Summary.Sentence sentence) {
                lines.add(sentence.text());
            }
        }
        lines.add("Rotation of alignment: " + transform.rotation());
        lines.add("Translation of alignment: " + transform.translation());
        lines.add("Scale correction: " + transform.scale());
        lines.add(Text.format(
                "Compared %d %s pose pairs.", errors.size(), errors instanceof Ate ? "absolute" : "relative"));
        return String.join("\n", lines) + "\n" + RULE + "\n";
    }

    private void describe(PoseErrors errors, Json json) {
        MatchedPoses matched = errors.matched();
        json.put("pairs", errors.size());
        errors.statistics().asMap().forEach(json::put);
        json.put("relation", EvoNames.name(errors.relation()))
                .put("unit", errors.unit().symbol());
        json.put("matched", matched.size()).put("coverage", matched.coverage());
        describe(this, matched.timeOffset(), matched.bodyOffset(), errors.suspects(), json);
        json.put(
                "origin",
                matched.reference().origin().or(matched.estimate()::origin).map(PoseErrorCommand::describe));
        json.put("alignment", describe(matched.transform()));
        if (errors instanceof Ate ate) {
            json.put("rmseInterval", ate.confidenceInterval().map(PoseErrorCommand::describe));
        }
        json.put("worstStretches", errors.worstStretches().stream().map(PoseErrorCommand::describe));
        json.put("jumps", matched.jumps().stream().map(PoseErrorCommand::describe));
    }

    /** The keys that drift has too. */
    static void describe(
            Analysis command, double timeOffset, Optional<BodyOffset> body, List<Suspect> suspects, Json json) {
        json.put("timeOffset", timeOffset);
        json.put("bodyOffset", (Json.Streamed) out -> ComparisonJson.writeBodyOffset(body, out));
        json.put(
                "suspects",
                suspects.stream()
                        .map(suspect -> new Json()
                                .put("cause", suspect.cause())
                                .put("rmse", suspect.rmse())
                                .put("flags", command.withFlags(String.join(" ", suspect.settings())))));
    }

    static Json describe(GeodeticPoint origin) {
        return new Json()
                .put("latitude", origin.latitudeDegrees())
                .put("longitude", origin.longitudeDegrees())
                .put("altitude", origin.altitude());
    }

    static Json describe(Similarity transform) {
        List<List<Double>> rows = new ArrayList<>();
        for (int row = 0; row < 3; row++) {
            rows.add(List.of(
                    transform.rotation().get(row, 0),
                    transform.rotation().get(row, 1),
                    transform.rotation().get(row, 2)));
        }
        return new Json()
                .put("rotation", rows)
                .put("translation", list(transform.translation()))
                .put("scale", transform.scale());
    }

    private static Json describe(RmseInterval interval) {
        return new Json()
                .put("low", interval.low())
                .put("high", interval.high())
                .put("effectiveSamples", interval.effectiveSamples())
                .put("reliable", interval.isReliable());
    }

    private static Json describe(ErrorStretch stretch) {
        return new Json()
                .put("start", stretch.start())
                .put("end", stretch.end())
                .put("place", list(stretch.place()))
                .put("rmse", stretch.rmse());
    }

    private static Json describe(PoseJump jump) {
        return new Json().put("time", jump.time()).put("metres", jump.metres());
    }

    private static List<Double> list(Vector3 vector) {
        return List.of(vector.x(), vector.y(), vector.z());
    }
}

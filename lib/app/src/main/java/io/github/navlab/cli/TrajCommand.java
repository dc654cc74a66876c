package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.RecordingContents;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import io.github.navlab.view.TrajectoryCharts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Describe, align or convert trajectories as evo_traj does, or list what a recording holds.")
final class TrajCommand extends EvoCommand {
    @Parameters(
            arity = "1..*",
            hideParamSyntax = true,
            paramLabel = "[FORMAT] FILE...",
            description = "FORMAT is tum, kitti, euroc or csv, before files; or bag, bag2 or mcap, before a recording"
                    + " and any topics.")
    List<String> words = new ArrayList<>();

    @Option(names = "--ref", order = 1, paramLabel = "FILE|TOPIC", description = "The reference to align to.")
    @Nullable
    String referenceName;

    @Option(names = "--sync", order = 2, description = "Keep only the poses that pair with the reference.")
    boolean sync;

    @Option(names = "--all_topics", order = 3, description = "Take every pose topic of the recording.")
    boolean allTopics;

    @Option(
            names = {"-f", "--full_check"},
            order = 4,
            description = "Also print checks, rates and speeds.")
    boolean fullCheck;

    @Option(names = "--show_full_names", order = 5, description = "Name files with their folders.")
    boolean fullNames;

    @Option(names = "--save_as_tum", order = 43, description = "Write NAME.tum for each.")
    boolean tum;

    @Option(names = "--save_as_kitti", order = 44, description = "Write NAME.kitti for each.")
    boolean kitti;

    @Option(names = "--save_as_euroc", order = 45, description = "Write NAME.euroc.csv for each.")
    boolean euroc;

    @Option(names = "--save_as_csv", order = 46, description = "Write NAME.csv for each.")
    boolean csv;

    @Option(names = "--out", order = 47, paramLabel = "DIR", description = "Where those go (the current folder).")
    Path folder = Path.of("");

    @Option(names = "--save_table", order = 48, paramLabel = "FILE.csv", description = "Write the figures as CSV.")
    @Nullable
    Path table;

    @Override
    Outcome evaluate() {
        TrajectorySource source = new TrajectorySource(words);
        List<String> names = new ArrayList<>(source.names);
        if (allTopics && source.recording == null) {
            throw new InputException("--all_topics is for recordings. Use it with bag, bag2 or mcap.");
        }
        if (source.recording != null && (allTopics || names.isEmpty())) {
            RecordingContents contents = RecordingContents.read(source.recording);
            if (!allTopics && referenceName == null) {
                return listing(contents);
            }
            names.addAll(allTopics ? contents.poseTopics() : List.of());
        }
        Trajectory reference = referenceName == null ? null : source.read(referenceName);
        Map<String, Trajectory> paths = new LinkedHashMap<>();
        for (String name : names) {
            if (!name.equals(referenceName) && !paths.containsKey(name)) {
                paths.put(name, prepared(reference == null ? source.read(name) : source.readEstimate(name), reference));
            }
        }
        if (reference != null && referenceName != null) {
            warn(reference.warnings());
            paths.put(referenceName, flattened(thinned(reference)));
        }
        if (paths.isEmpty()) {
            throw new InputException("The recording has no pose topics. Name a TF chain, such as /tf:map.base_link.");
        }
        List<TrajectoryFacts> facts = new ArrayList<>();
        paths.forEach((name, path) ->
                facts.add(new TrajectoryFacts(source.recording != null || fullNames ? name : stem(path.name()), path)));
        List<String> lines = new ArrayList<>();
        facts.forEach(
                one -> lines.add(RULE + "\n" + (fullCheck ? one.checked() : verbose ? one.detailed() : one.brief())));
        lines.addAll(save(paths, source, facts));

        Outcome outcome = new Outcome(paths.values().toArray()).printing(String.join("\n", lines));
        outcome.json.put("trajectories", facts.stream().map(TrajectoryFacts::json));
        return outcome;
    }

    private Outcome listing(RecordingContents contents) {
        if (!formats().isEmpty() || table != null || plots()) {
            throw new InputException("Name the topics to save or plot, or add --all_topics.\n" + contents);
        }
        warn(contents.warnings());
        Outcome outcome = new Outcome(contents);
        outcome.json.put("poseTopics", contents.poseTopics()).put("frames", contents.frames());
        return outcome;
    }

    private Trajectory prepared(Trajectory path, @Nullable Trajectory reference) {
        boolean pairs = sync || clock.interpolate || alignment.alignment() != Alignment.NONE;
        if (reference == null && (pairs || estimateOffset)) {
            throw new InputException("Aligning and synchronising need a reference. Name it with --ref.");
        }
        double offset = reference == null ? clock.offset : timeOffset(reference, path);
        Trajectory shifted = thinned(offset == 0 ? path : path.shifted(offset));
        if (reference == null || !pairs) {
            warn(path.warnings());
            return flattened(shifted);
        }
        MatchedPoses matched = MatchedPoses.of(thinned(reference), shifted, matching(0));
        warn(matched.warnings());
        return matched.estimate();
    }

    private Trajectory flattened(Trajectory path) {
        return alignment.plane == null ? path : path.projected(alignment.plane);
    }

    /** Gives the lines that say what was saved. */
    private List<String> save(Map<String, Trajectory> paths, TrajectorySource source, List<TrajectoryFacts> facts) {
        List<String> lines = new ArrayList<>(formats().isEmpty() ? List.of() : List.of(RULE));
        for (TrajectoryFormat format : formats()) {
            String ending = format == TrajectoryFormat.EUROC
                    ? "euroc.csv"
                    : format.name().toLowerCase(Locale.ROOT);
            paths.forEach((name, path) -> {
                if (!path.hasTimes() && (format == TrajectoryFormat.TUM || format == TrajectoryFormat.EUROC)) {
                    throw new InputException(
                            path.name() + " has no times, which " + format + " needs. Save it as KITTI or CSV.");
                }
                String stem = (source.recording == null ? stem(path.name()) : name)
                        .replaceFirst("^/", "")
                        .replaceAll("[/:\\\\]+", "_");
                Path file = path.write(folder.resolve(stem + "." + ending), format);
                lines.add((format == TrajectoryFormat.KITTI ? "Poses" : "Trajectory") + " saved to: " + file);
            });
        }
        if (plots()) {
            savePlots(
                    List.of("trajectories"),
                    List.of(TrajectoryCharts.paths(plotMode, paths.values().toArray(Trajectory[]::new))));
        }
        if (table != null) {
            OutputFiles.writeText(table, TrajectoryFacts.csv(facts));
        }
        return lines;
    }

    private List<TrajectoryFormat> formats() {
        List<TrajectoryFormat> formats = new ArrayList<>();
        formats.addAll(tum ? List.of(TrajectoryFormat.TUM) : List.of());
        formats.addAll(kitti ? List.of(TrajectoryFormat.KITTI) : List.of());
        formats.addAll(euroc ? List.of(TrajectoryFormat.EUROC) : List.of());
        formats.addAll(csv ? List.of(TrajectoryFormat.CSV) : List.of());
        return formats;
    }

    private static String stem(String fileName) {
        boolean topic = fileName.contains("/");
        return !topic && fileName.lastIndexOf('.') > 0 ? fileName.substring(0, fileName.lastIndexOf('.')) : fileName;
    }
}

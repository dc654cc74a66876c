package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.GeodeticPoint;
import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.RecordingContents;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryFormat;
import io.github.navlab.view.TrajectoryCharts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Describe, align or convert trajectories as evo_traj does, or list what a recording holds.")
final class TrajCommand extends EvoCommand {
    private static final String MERGED = "merged_trajectory";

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

    @Option(
            names = "--merge",
            order = 5,
            description = "Join all trajectories but the reference into one, in time order.")
    boolean merge;

    @Mixin
    TransformFlags transforms = new TransformFlags();

    @Option(names = "--save_as_tum", order = 45, description = "Write NAME.tum for each.")
    boolean tum;

    @Option(names = "--save_as_kitti", order = 46, description = "Write NAME.kitti for each.")
    boolean kitti;

    @Option(names = "--save_as_euroc", order = 47, description = "Write NAME.euroc.csv for each.")
    boolean euroc;

    @Option(names = "--save_as_csv", order = 48, description = "Write NAME.csv for each.")
    boolean csv;

    @Option(names = "--out", order = 49, paramLabel = "DIR", description = "Where those go (the current folder).")
    Path folder = Path.of("");

    @Option(names = "--save_table", order = 50, paramLabel = "FILE.csv", description = "Write the figures as CSV.")
    @Nullable
    Path table;

    @Override
    Outcome evaluate() {
        TrajectorySource source = new TrajectorySource(words, poses);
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
        Map<String, Trajectory> paths = prepared(read(source, names));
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

    /** By name, with the reference last. All GNSS fixes share the reference's origin, or else the first one. */
    private Map<String, Trajectory> read(TrajectorySource source, List<String> given) {
        List<String> names = new ArrayList<>(new LinkedHashSet<>(given));
        names.remove(referenceName);
        List<String> reference = referenceName == null ? List.of() : List.of(referenceName);
        List<Trajectory> read = new ArrayList<>();
        names.forEach(name -> read.add(source.read(name, false, reference)));
        reference.forEach(name -> read.add(source.read(name, true, names)));
        names.addAll(reference);
        if (names.isEmpty()) {
            throw new InputException("The recording has no pose topics. Name a TF chain, such as /tf:map.base_link.");
        }
        List<Trajectory> all = aboutOrigin(read);
        Optional<GeodeticPoint> origin = Stream.concat(all.stream().skip(all.size() - reference.size()), all.stream())
                .flatMap(path -> path.origin().stream())
                .findFirst();
        origin.ifPresent(
                place -> notes.add("GNSS positions are metres east, north and up from the origin: " + place + "."));
        Map<String, Trajectory> paths = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            paths.put(
                    names.get(i),
                    all.get(i).origin().isPresent() ? all.get(i).withOrigin(origin.orElseThrow()) : all.get(i));
        }
        return paths;
    }

    /** In evo's order: thin, merge, shift the clock, pair and align, transform, and project. */
    private Map<String, Trajectory> prepared(Map<String, Trajectory> read) {
        Trajectory reference = read.remove(referenceName);
        UnaryOperator<Trajectory> transform = transforms.read(this::warn);
        Map<String, Trajectory> paths = new LinkedHashMap<>();
        if (merge && !read.isEmpty()) {
            Trajectory all = Trajectory.merged(
                    MERGED, read.values().stream().map(this::thinned).toList());
            paths.put(MERGED, flattened(transform.apply(moved(all, all, reference))));
        } else {
            read.forEach((name, path) ->
                    paths.put(name, flattened(transform.apply(moved(path, thinned(path), reference)))));
        }
        if (reference != null && referenceName != null) {
            warn(reference.warnings());
            paths.put(referenceName, flattened(thinned(reference)));
        }
        return paths;
    }

    /** The thinned path on the reference's clock, and paired with it and aligned if asked. */
    private Trajectory moved(Trajectory whole, Trajectory path, @Nullable Trajectory reference) {
        boolean pairs = sync
                || clock.interpolate
                || alignment.alignment() != Alignment.NONE
                || poses.estimateBodyOffset
                || poses.bodyOffset != null;
        if (reference == null && (pairs || clock.estimateOffset)) {
            throw new InputException("Aligning, synchronising and body offsets need a reference. Name it with --ref.");
        }
        double offset = reference == null ? clock.offset : timeOffset(reference, whole);
        Trajectory shifted = offset == 0 ? path : path.shifted(offset);
        if (reference == null || !pairs) {
            warn(path.warnings());
            return shifted;
        }
        MatchOptions options =
                poses.addTo(alignment.addWithoutPlane(clock.options())).withTimeOffset(0);
        MatchedPoses matched = MatchedPoses.of(thinned(reference), shifted, options);
        warn(matched.warnings());
        notes.addAll(matched.notes());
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
            List<Trajectory> drawn = new ArrayList<>(paths.values());
            // The reference goes first, or its line would hide a good estimate.
            Collections.rotate(drawn, referenceName == null ? 0 : 1);
            savePlots(
                    List.of("trajectories"),
                    List.of(TrajectoryCharts.paths(plotMode, drawn.toArray(Trajectory[]::new))));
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

package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.ClockOffset;
import io.github.navlab.trajectory.GeodeticPoint;
import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.view.Figure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What ape, rpe and traj share with each other and with evo. Stdout is evo's; navlab's own notes go to stderr. */
abstract class EvoCommand extends Analysis {
    static final String RULE = "-".repeat(80);

    private static final List<String> LACKED = List.of(
            "--plot_x_dimension",
            "--plot_colormap_max",
            "--plot_colormap_min",
            "--plot_colormap_max_percentile",
            "--plot_full_ref",
            "--plot_relative_time",
            "--serialize_plot",
            "--ros_map_yaml",
            "--map_tile",
            "--rerun",
            "--logfile",
            "--debug",
            "-c",
            "--config",
            "--save_as_bag",
            "--save_as_bag2");

    @Mixin
    AlignmentFlags alignment = new AlignmentFlags();

    @Mixin
    ClockFlags clock = new ClockFlags();

    @Mixin
    PoseFlags poses = new PoseFlags();

    @Mixin
    PlotFlags figures = new PlotFlags();

    @Option(
            names = "--gnss_origin",
            order = 29,
            paramLabel = "LAT,LON,ALT",
            description = "Where GNSS positions count metres from (the reference's first fix).")
    @Nullable
    String gnssOrigin;

    @Option(names = "--downsample", order = 30, paramLabel = "N", description = "First keep at most N poses of each.")
    @Nullable
    Integer downsample;

    @Option(
            names = "--motion_filter",
            order = 31,
            arity = "2",
            hideParamSyntax = true,
            paramLabel = "METRES DEGREES",
            description = "First drop poses that have moved and turned less.")
    List<Double> motionFilter = new ArrayList<>();

    @Option(
            names = {"-p", "--plot"},
            order = 40,
            description = "Draw charts into a temporary folder, and name them.")
    boolean plot;

    @Option(names = "--save_plot", order = 41, paramLabel = "FILE", description = "Draw charts as .png, .svg or .pdf.")
    @Nullable
    Path savePlot;

    @Option(names = "--plot_mode", order = 42, paramLabel = "AXES", description = "The map's two axes, such as xz.")
    String plotMode = "";

    @Option(names = "--silent", order = 51, description = "Print only warnings and errors.")
    boolean silent;

    @Option(names = "--no_warnings", order = 52, description = "Never ask before overwriting; navlab never does.")
    boolean neverAsk;

    final Set<String> notes = new LinkedHashSet<>();

    abstract Outcome evaluate();

    /** Lets {@link #analyse} refuse unknown flags. picocli's annotation for it would cost each start a proxy class. */
    @Spec
    final void keepUnknownFlags(CommandSpec command) {
        command.parser().unmatchedArgumentsAllowed(true);
    }

    @Override
    final Map<String, String> flags() {
        return EvoNames.FLAGS;
    }

    @Override
    final Outcome analyse() {
        List<String> unknown = spec.commandLine().getUnmatchedArguments();
        if (!unknown.isEmpty()) {
            throw refusal(unknown.get(0).split("=", 2)[0]);
        }
        if (!plotMode.isEmpty() && !List.of("xy", "xz", "yx", "yz", "zx", "zy").contains(plotMode)) {
            throw new InputException("--plot_mode " + Text.oneLine(plotMode)
                    + " is not supported: charts are flat. Name two axes, such as xy.");
        }
        if (savePlot != null && !savePlot.toString().matches("(?i).*\\.(png|svg|pdf)")) {
            throw new InputException(savePlot, "a chart's file name must end in .png, .svg or .pdf.");
        }
        if (!plots()) {
            refuseWithout("--save_plot", "--plot_size", "--plot_title");
        }
        Outcome outcome = evaluate();
        if (silent) {
            return outcome.printing("");
        }
        for (String note : notes) {
            spec.commandLine().getErr().println("note: " + withFlags(Text.oneLine(note)));
        }
        return outcome;
    }

    final Trajectory thinned(Trajectory path) {
        Trajectory fewer = downsample == null ? path : path.downsampled(downsample);
        int last = motionFilter.size() - 1;
        return last < 0
                ? fewer
                : fewer.motionFiltered(motionFilter.get(last - 1), Math.toRadians(motionFilter.get(last)));
    }

    /** Moves the GNSS fixes among these to the origin that was asked for. */
    final List<Trajectory> aboutOrigin(List<Trajectory> paths) {
        if (gnssOrigin == null) {
            return paths;
        }
        if (paths.stream().allMatch(path -> path.origin().isEmpty())) {
            throw new InputException("--gnss_origin has no effect: no input has latitudes and longitudes. Remove it.");
        }
        double[] v = Typed.numbers(
                "--gnss_origin", gnssOrigin, "LAT,LON,ALT in degrees and metres, such as 48.1,11.5,520", 3, 3);
        return paths.stream()
                .map(path -> path.origin().isEmpty() ? path : path.withOrigin(new GeodeticPoint(v[0], v[1], v[2])))
                .toList();
    }

    final MatchOptions matching() {
        return poses.addTo(alignment.addTo(clock.options()));
    }

    /** The clock offset is found before thinning, which would blur it. */
    final double timeOffset(Trajectory reference, Trajectory estimate) {
        if (!clock.estimateOffset) {
            return clock.offset;
        }
        ClockOffset found = ClockOffset.between(reference, estimate, matching());
        notes.add(found.finding());
        warn(found.warnings());
        return found.seconds();
    }

    final boolean plots() {
        return plot || savePlot != null;
    }

    /** As evo names them: FILE_map.png and so on, while a PDF's first chart goes into the file itself. */
    final void savePlots(List<String> names, List<Figure> charts) {
        Path base = savePlot != null ? savePlot : temporaryFolder().resolve("navlab.png");
        String file = base.toString();
        int dot = file.lastIndexOf('.');
        for (int i = 0; i < names.size(); i++) {
            boolean itself = i == 0 && file.toLowerCase(Locale.ROOT).endsWith(".pdf");
            String name = itself ? file : file.substring(0, dot) + "_" + names.get(i) + file.substring(dot);
            notes.add("Plot saved to " + figures.save(charts.get(i), name));
        }
    }

    private InputException refusal(String flag) {
        if (LACKED.contains(flag)) {
            return new InputException("evo's " + flag + " is not supported by navlab. Remove it, or use evo for that.");
        }
        String near = Text.nearMiss(flag, spec.optionsMap().keySet())
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
        return new InputException(
                "Unknown option " + Text.quote(flag) + "." + near + " See " + spec.qualifiedName() + " --help.");
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("navlab-plots");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

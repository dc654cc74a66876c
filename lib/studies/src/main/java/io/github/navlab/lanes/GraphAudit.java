package io.github.navlab.lanes;

import io.github.navlab.io.Text;
import io.github.navlab.lanes.GraphFinding.Kind;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a graph and a fleet config will do to any robot, found without a single pose. */
public final class GraphAudit extends Result {

    private static final int SHOWN = 3;

    private final List<Path> inputs;
    private final NavGraph graph;
    private final MergeSettings settings;
    private final boolean hasStrictLanes;
    private final List<GraphFinding> findings;

    private GraphAudit(NavGraph graph, FleetConfig fleet) {
        this.graph = graph;
        inputs = inputsOf(graph, fleet);
        settings = fleet.settings(graph);
        hasStrictLanes = !fleet.content.strictLanes().isEmpty();
        findings = GraphChecks.of(graph, fleet);
    }

    public static GraphAudit of(NavGraph graph, MergeSettings settings) {
        return of(graph, FleetConfig.defaults().withSettings(ignored -> settings));
    }

    /** Also checks the fleet's settings and transforms against the graph. */
    public static GraphAudit of(NavGraph graph, FleetConfig fleet) {
        return new GraphAudit(graph, fleet);
    }

    public NavGraph graph() {
        return graph;
    }

    public MergeSettings settings() {
        return settings;
    }

    /** What stops the adapter first, then the other problems, then the rest; each by kind. */
    public List<GraphFinding> findings() {
        return findings;
    }

    /** The findings of one kind. */
    public List<GraphFinding> findings(Kind kind) {
        return findings.stream().filter(one -> one.kind() == kind).toList();
    }

    public List<GraphFinding> problems() {
        return findings.stream().filter(GraphFinding::isProblem).toList();
    }

    @Override
    public String finding() {
        List<GraphFinding> problems = problems();
        return graph.name() + " has " + (problems.isEmpty() ? "no problem" : Text.count(problems.size(), "problem"))
                + " at a lane distance of " + Words.given(settings.laneDistance())
                + (problems.isEmpty()
                        ? "."
                        : ": "
                                + Words.list(problems.stream()
                                        .map(one -> one.kind().words())
                                        .distinct()
                                        .toList()) + ".")
                + (problems.stream().anyMatch(GraphFinding::stopsAdapter)
                        ? " Fix this first: the fleet adapter cannot run like this."
                        : "");
    }

    /** The verdict and the problems, without what is only worth knowing. */
    public Result problemsOnly() {
        Summary summary = new Summary(finding());
        List<GraphFinding> rest = list(summary, problems());
        rest.forEach(one -> summary.thenDetails().line("- " + one));
        return Result.of(summary, inputs);
    }

    /**
     * The text of {@link #problemsOnly}.
     *
     * @hidden
     */
    public String problemSummary() {
        return problemsOnly().toString();
    }

    /** Adds the first few findings of each kind, and returns the others. */
    private static List<GraphFinding> list(Summary summary, List<GraphFinding> findings) {
        List<GraphFinding> rest = new ArrayList<>();
        findings.stream()
                .collect(Collectors.groupingBy(GraphFinding::kind, LinkedHashMap::new, Collectors.toList()))
                .forEach((kind, all) -> {
                    int shown = Math.min(all.size(), SHOWN);
                    Optional<String> folded = all.get(0).isProblem() ? Optional.empty() : folded(kind, all.size());
                    if (folded.isPresent()) {
                        summary.line("- " + folded.get() + " [" + kind + "]");
                        rest.addAll(all);
                    } else {
                        all.subList(0, shown).forEach(one -> summary.line("- " + one));
                        rest.addAll(all.subList(shown, all.size()));
                        if (all.size() > shown) {
                            summary.line("- The details list " + (all.size() - shown) + " more. [" + kind + "]");
                        }
                    }
                });
        return rest;
    }

    /** One line for the notes that nearly every graph has many of. */
    private static Optional<String> folded(Kind kind, int count) {
        return switch (kind) {
            case BLIND_WEDGE ->
                Optional.of(
                        "At " + Text.count(count, "waypoint")
                                + ", a robot past the corner or dead end is on no lane. Open-RMF sends it to the waypoint instead.");
            case ZERO_LENGTH_LANE ->
                Optional.of("Open-RMF adds " + Text.count(count, "lane")
                        + " of length zero for lifts and docks. That is normal.");
            default -> Optional.empty();
        };
    }

    @Override
    public List<String> warnings() {
        return graph.warnings();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding());
        List<GraphFinding> rest = list(summary, problems());
        List<GraphFinding> notes =
                findings.stream().filter(one -> !one.isProblem()).toList();
        if (!notes.isEmpty()) {
            rest.addAll(list(summary.line("Worth knowing:"), notes));
        }
        if (hasStrictLanes) {
            summary.line(
                    "The adapters of Humble, Iron and Jazzy ignore 'strict_lanes'. This answer is for later releases.");
        }
        rest.forEach(one -> summary.thenDetails().line("- " + one));
        return summary;
    }
}

package io.github.navlab.lanes;

import io.github.navlab.io.Text;
import io.github.navlab.lanes.GraphFinding.Kind;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a graph and a fleet config will do to any robot, found without a single pose. */
public final class GraphAudit extends Result {

    private static final int SHOWN = 5;

    private final List<Path> inputs;
    private final NavGraph graph;
    private final MergeSettings settings;
    private final List<GraphFinding> findings;

    private GraphAudit(NavGraph graph, FleetConfig fleet) {
        this.graph = graph;
        inputs = inputsOf(graph, fleet);
        settings = fleet.settings(graph);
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

    /** Problems first, then by kind. */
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

    /** The verdict in one sentence. */
    @Override
    public String finding() {
        List<GraphFinding> problems = problems();
        return graph.name() + " has " + (problems.isEmpty() ? "no problem" : Text.count(problems.size(), "problem"))
                + " at a lane distance of " + Words.metres(settings.laneDistance())
                + (problems.isEmpty()
                        ? "."
                        : ": "
                                + Words.list(problems.stream()
                                        .map(GraphFinding::kind)
                                        .distinct()
                                        .toList()) + ".");
    }

    /**
     * The verdict and the problems, without what is only worth knowing.
     *
     * @hidden
     */
    public Result problemSummary() {
        return Result.of(list(new Summary(finding()), problems(), SHOWN), inputs);
    }

    private static Summary list(Summary summary, List<GraphFinding> findings, int most) {
        findings.stream()
                .collect(Collectors.groupingBy(GraphFinding::kind, TreeMap::new, Collectors.toList()))
                .forEach((kind, all) -> {
                    all.stream().limit(most).forEach(one -> summary.line("- " + one));
                    if (all.size() > most) {
                        summary.line(
                                "- " + kind + ": " + (all.size() - most) + " more, listed in the table and in JSON.");
                    }
                });
        return summary;
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = list(new Summary(finding()), problems(), 2 * SHOWN);
        List<GraphFinding> notes =
                findings.stream().filter(one -> !one.isProblem()).toList();
        return notes.isEmpty() ? summary : list(summary.line("Worth knowing:"), notes, SHOWN);
    }
}

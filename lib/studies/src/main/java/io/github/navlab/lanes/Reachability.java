package io.github.navlab.lanes;

import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the parts of a graph that a robot cannot both reach from its main part and leave again. */
final class Reachability {
    private final NavGraph graph;

    private enum Way {
        FORWARD,
        BACKWARD,
        EITHER
    }

    Reachability(NavGraph graph) {
        this.graph = graph;
    }

    List<GraphFinding> findings() {
        List<Waypoint> main = largestCycle();
        Set<Waypoint> inside = new HashSet<>(main);
        Set<Waypoint> reached = new HashSet<>(walk(main.get(0), Way.FORWARD, new BitSet(), any -> true));
        Set<Waypoint> returning = new HashSet<>(walk(main.get(0), Way.BACKWARD, new BitSet(), any -> true));
        Function<Waypoint, String> trouble = waypoint -> inside.contains(waypoint)
                ? ""
                : reached.contains(waypoint)
                        ? "can be reached from %s, but no lane leads back"
                        : returning.contains(waypoint)
                                ? "cannot be reached from %s, although lanes lead the other way"
                                : "cannot be reached from %s, and no lane leads back";
        List<GraphFinding> findings = new ArrayList<>();
        BitSet seen = new BitSet();
        String mainPart =
                "the main part (which holds " + names(main).findFirst().orElse("") + ")";
        for (Waypoint first : graph.waypoints()) {
            String own = trouble.apply(first);
            if (!own.isEmpty() && !seen.get(first.index())) {
                List<Waypoint> part = walk(
                        first, Way.EITHER, seen, other -> trouble.apply(other).equals(own));
                findings.add(GraphFinding.problem(
                        GraphFinding.Kind.DISCONNECTED,
                        first.level(),
                        first.position(),
                        Text.count(part.size(), "waypoint") + " ("
                                + Words.list(names(part).toList()) + ") " + own.replace("%s", mainPart) + "."));
            }
        }
        return findings;
    }

    /** The waypoints from which no charger can be reached. */
    List<Waypoint> withoutWayToCharger() {
        BitSet seen = new BitSet();
        graph.waypoints().stream()
                .filter(Waypoint::isCharger)
                .forEach(charger -> walk(charger, Way.BACKWARD, seen, any -> true));
        return graph.waypoints().stream()
                .filter(waypoint -> !seen.get(waypoint.index()))
                .toList();
    }

    /** The largest strongly connected component, by Kosaraju's two passes. */
    private List<Waypoint> largestCycle() {
        List<Waypoint> finished = new ArrayList<>();
        BitSet seen = new BitSet();
        graph.waypoints().forEach(start -> finished.addAll(walk(start, Way.FORWARD, seen, any -> true)));
        Collections.reverse(finished);
        seen.clear();
        List<Waypoint> largest = List.of();
        for (Waypoint start : finished) {
            List<Waypoint> component = walk(start, Way.BACKWARD, seen, any -> true);
            largest = component.size() >= largest.size() ? component : largest;
        }
        return largest;
    }

    /** The waypoints newly seen in a depth-first walk, in the order in which it finishes them. */
    private List<Waypoint> walk(Waypoint start, Way way, BitSet seen, Predicate<Waypoint> allowed) {
        List<Waypoint> finished = new ArrayList<>();
        // An index stands for entering a waypoint, and its complement for finishing it.
        IntArrayList stack = IntArrayList.of(start.index());
        while (!stack.isEmpty()) {
            int top = stack.popInt();
            if (top < 0) {
                finished.add(graph.waypoints().get(~top));
            } else if (!seen.get(top)) {
                seen.set(top);
                stack.add(~top);
                for (Lane lane : graph.lanesAt(graph.waypoints().get(top))) {
                    boolean leaves = lane.entry().index() == top;
                    Waypoint next = leaves ? lane.exit() : lane.entry();
                    if (way != (leaves ? Way.BACKWARD : Way.FORWARD) && allowed.test(next)) {
                        stack.add(next.index());
                    }
                }
            }
        }
        return finished;
    }

    static Stream<String> names(List<Waypoint> waypoints) {
        return waypoints.stream()
                .sorted(Comparator.comparing((Waypoint one) -> one.name().isEmpty())
                        .thenComparingInt(Waypoint::index))
                .map(Waypoint::label);
    }
}

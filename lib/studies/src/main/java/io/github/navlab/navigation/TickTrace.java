package io.github.navlab.navigation;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.BehaviorNode;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.navigation.TreeTicker.Leaf;
import io.github.navlab.navigation.TreeTicker.Status;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The order in which a tree ticks its leaves, with no robot: each leaf answers from a script. A script such as
 * {@code "RRF"} gives one letter a tick (Success, Failure, Running) and repeats its last. Ticks are 0.1 s apart, and
 * the trace stops when the root finishes, or after 100.
 */
public final class TickTrace extends Result {
    private static final int MOST_TICKS = 100;
    private static final double USUAL_PERIOD = 0.1;
    private static final Map<String, String> USUAL_SCRIPTS =
            Map.of("AlwaysFailure", "F", "IsGoalNearby", "F", "GlobalUpdatedGoal", "SF");

    private final List<List<String>> ticks = new ArrayList<>();
    private final List<String> current = new ArrayList<>();
    private final List<Path> inputs;
    private final List<String> warnings;
    private Status status = Status.RUNNING;
    private int goal;

    TickTrace(BehaviorTree tree, Map<String, String> scripts, double period, int newGoalBeforeTick) {
        requireScripts(tree, scripts);
        TreeTicker ticker = new TreeTicker(tree, node -> leaf(node, scripts));
        for (int tick = 0; tick < MOST_TICKS && status == Status.RUNNING; tick++) {
            goal += tick == newGoalBeforeTick ? 1 : 0;
            status = ticker.tick(tick * period);
            ticks.add(List.copyOf(current));
            current.clear();
        }
        inputs = tree.inputs();
        warnings = ticker.warnings();
    }

    /**
     * Ticks a tree with scripts for its leaves, by name or else by type. A leaf without a script succeeds, but the goal is far and
     * never changes: {@code GoalUpdated}, {@code IsGoalNearby} and {@code AlwaysFailure} fail, and so does
     * {@code GlobalUpdatedGoal} after its first tick. A leaf that navlab does not model needs one.
     */
    public static TickTrace of(BehaviorTree tree, Map<String, String> scripts) {
        return new TickTrace(tree, scripts, USUAL_PERIOD, -1);
    }

    /** For each tick of the root, what its leaves did in order, such as {@code Spin:R} or {@code FollowPath:halt}. */
    public List<List<String>> ticks() {
        return List.copyOf(ticks);
    }

    /** How often the leaves of this name, or unnamed ones of this type, were ticked. */
    public int count(String leaf) {
        return (int) ticks.stream()
                .flatMap(List::stream)
                .filter(entry -> entry.length() == leaf.length() + 2 && entry.startsWith(leaf + ":"))
                .count();
    }

    public boolean succeeded() {
        return status == Status.SUCCESS;
    }

    /** Whether the root failed. If it neither failed nor succeeded, it was still running at the last tick. */
    public boolean failed() {
        return status == Status.FAILURE;
    }

    /** Says if the tree has no release, and another one would tick it differently. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    private static void requireScripts(BehaviorTree tree, Map<String, String> scripts) {
        List<String> leaves = tree.nodes().stream()
                .filter(node -> node.children().isEmpty())
                .flatMap(node -> Stream.of(node.name(), node.type()))
                .distinct()
                .toList();
        new TreeMap<>(scripts).forEach((leaf, script) -> {
            if (!leaves.contains(leaf)) {
                throw new InputException(
                        "The tree has no leaf " + Text.quote(leaf) + ". " + Text.choices(leaf, leaves, "leaves"));
            }
            if (!script.matches("[SFR]+")) {
                throw new InputException("The script of " + Text.quote(leaf) + " is " + Text.quote(script)
                        + ". Write the letters S, F and R, for success, failure and running.");
            }
        });
        tree.requireModelled(scripts.keySet());
    }

    private Leaf leaf(BehaviorNode node, Map<String, String> scripts) {
        String given = scripts.getOrDefault(node.name(), scripts.getOrDefault(node.type(), ""));
        if (given.isEmpty() && node.type().equals("GoalUpdated")) {
            return TreeTicker.goalUpdated(() -> goal);
        }
        String script = !given.isEmpty() ? given : USUAL_SCRIPTS.getOrDefault(node.type(), "S");
        return new Leaf() {
            private int next;

            @Override
            public Status tick(Status before) {
                char letter = script.charAt(Math.min(next++, script.length() - 1));
                current.add(node.name() + ":" + letter);
                return letter == 'S' ? Status.SUCCESS : letter == 'F' ? Status.FAILURE : Status.RUNNING;
            }

            @Override
            public void halt() {
                current.add(node.name() + ":halt");
            }
        };
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("The tree " + (succeeded() ? "succeeds" : failed() ? "fails" : "is still running")
                + " after " + Text.count(ticks.size(), "tick") + ".");
        summary.row("tick", "leaves in order (S success, F failure, R running)");
        for (int i = 0; i < ticks.size(); i++) {
            summary.row(i + 1, String.join(", ", ticks.get(i)));
        }
        return summary;
    }
}

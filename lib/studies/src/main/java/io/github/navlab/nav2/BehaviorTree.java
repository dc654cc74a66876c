package io.github.navlab.nav2;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Nav2 behaviour tree, read from BehaviorTree.CPP's XML with its subtrees in place. A tree with nodes that navlab
 * does not model still loads: {@link #warnings} names each with its line, and running it is refused.
 */
public final class BehaviorTree extends Result {
    private static final Set<String> CONTROLS =
            Set.of("Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "PipelineSequence", "RoundRobin");
    private static final Map<String, Integer> FIXED_CHILDREN =
            Map.of("RecoveryNode", 2, "RateController", 1, "Inverter", 1, "SubTree", 1, "SubTreePlus", 1);
    private static final Set<String> LEAVES = Set.of(
            "ComputePathToPose",
            "FollowPath",
            "ClearEntireCostmap",
            "Spin",
            "Wait",
            "BackUp",
            "GoalUpdated",
            "GlobalUpdatedGoal",
            "IsGoalNearby",
            "IsPathValid",
            "ValidatePath",
            "TruncatePathLocal",
            "WouldAPlannerRecoveryHelp",
            "WouldAControllerRecoveryHelp",
            "PlannerSelector",
            "ControllerSelector",
            "SmootherSelector",
            "GoalCheckerSelector",
            "ProgressCheckerSelector",
            "PathHandlerSelector",
            "AlwaysSuccess",
            "AlwaysFailure");
    private static final List<String> MODELLED = Stream.of(CONTROLS, FIXED_CHILDREN.keySet(), LEAVES)
            .flatMap(Set::stream)
            .sorted()
            .toList();
    private static final Set<String> SCRIPTS = Set.of("_skipIf", "_successIf", "_failureIf", "_while");

    /** A node of Nav2 whose name is near to a modelled one's, but is no misspelling. */
    private static final String GOAL_UPDATER = "GoalUpdater";

    private static final int MOST_NAMED = 30;

    private final Path file;
    private final List<Path> inputs;
    private final BehaviorNode root;
    private final @Nullable Nav2Release release;

    private BehaviorTree(Path file, List<Path> inputs, BehaviorNode root, @Nullable Nav2Release release) {
        this.file = file;
        this.inputs = inputs;
        this.root = root;
        this.release = release;
    }

    /** Reads the file's main tree. No DTD, entity or included file is ever loaded. */
    public static BehaviorTree read(Path file) {
        Path existing = InputFiles.existing(file);
        return parse(existing, List.of(existing), InputFiles.text(existing));
    }

    public static BehaviorTree read(String file) {
        return read(InputFiles.path(file));
    }

    /** A tree from XML text. The {@code <root>} and {@code <BehaviorTree>} around its nodes may be left out. */
    public static BehaviorTree parse(String xml) {
        return parse(Path.of("tree"), List.of(), xml);
    }

    private static BehaviorTree parse(Path file, List<Path> inputs, String xml) {
        BehaviorNode root = TreeXml.parse(file, xml);
        root.all().forEach(BehaviorTree::requireChildren);
        return new BehaviorTree(file, inputs, root, null);
    }

    /** The same tree as that release would tick it; Jazzy unless set. A {@code wrap_around} in the file prevails. */
    public BehaviorTree withRelease(Nav2Release other) {
        return new BehaviorTree(file, inputs, root, other);
    }

    public Nav2Release release() {
        return release == null ? Nav2Release.JAZZY : release;
    }

    /**
     * Whether {@link #withRelease} was called.
     *
     * @hidden
     */
    public boolean hasRelease() {
        return release != null;
    }

    /** The file's name, without its folder. */
    public String name() {
        return String.valueOf(file.getFileName());
    }

    /**
     * The main tree's top node.
     *
     * @hidden
     */
    public BehaviorNode root() {
        return root;
    }

    /**
     * Every node, each before its children.
     *
     * @hidden
     */
    public List<BehaviorNode> nodes() {
        return root.all().toList();
    }

    /** The nodes of a type that navlab does not model, or with a script such as {@code _skipIf}. */
    List<BehaviorNode> unmodelled() {
        return root.all()
                .filter(node -> !isModelled(node.type())
                        || node.ports().keySet().stream().anyMatch(SCRIPTS::contains))
                .toList();
    }

    /** One sentence for each node that is not modelled, and for a node that the given release lacks. */
    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (BehaviorNode node : unmodelled()) {
            String subject = Text.quote(node.type()) + (isModelled(node.type()) ? " has a script, which" : "");
            warnings.add(
                    Text.located(file.getFileName(), node.line(), subject + " is not modelled." + suggestion(node)));
        }
        if (release != null && !ReleaseDifference.DEFAULT_TREE_VALIDATES_PATH.holdsIn(release)) {
            root.all()
                    .filter(node -> node.type().equals("ValidatePath"))
                    .forEach(node -> warnings.add(Text.located(
                            file.getFileName(),
                            node.line(),
                            release().title() + " has no node ValidatePath. It calls that check IsPathValid.")));
        }
        return warnings.stream().distinct().toList();
    }

    /**
     * Refuses a tree with nodes that are not modelled, but for leaves whose name or type is among {@code supplied}.
     *
     * @hidden
     */
    public void requireModelled(Set<String> supplied) {
        List<BehaviorNode> missing = unmodelled().stream()
                .filter(node -> !node.children().isEmpty()
                        || !(supplied.contains(node.name()) || supplied.contains(node.type())))
                .toList();
        if (!missing.isEmpty()) {
            String names = missing.stream()
                    .map(node -> (isModelled(node.type()) ? "the script of " : "") + node)
                    .distinct()
                    .limit(MOST_NAMED)
                    .collect(Collectors.joining(", "));
            throw missing.get(0)
                    .error("the tree cannot run, since navlab does not model " + names + "."
                            + suggestion(missing.get(0)) + " Take " + (missing.size() == 1 ? "it" : "them")
                            + " out of a copy of the tree.");
        }
    }

    static boolean isModelled(String type) {
        return MODELLED.contains(type);
    }

    private static String suggestion(BehaviorNode node) {
        return Text.nearMiss(node.type(), MODELLED)
                .filter(near -> !near.equals(node.type()) && !node.type().equals(GOAL_UPDATER))
                .map(near -> " Did you mean " + Text.quote(near) + "?")
                .orElse("");
    }

    private static void requireChildren(BehaviorNode node) {
        int count = node.children().size();
        int needed = LEAVES.contains(node.type()) ? 0 : FIXED_CHILDREN.getOrDefault(node.type(), count);
        if (count != needed || (count == 0 && CONTROLS.contains(node.type()))) {
            throw node.error(node.type() + " holds " + Text.count(count, "node") + " here, but takes "
                    + (count == needed ? "at least 1" : needed) + ". Check the closing tags.");
        }
    }

    private static void outline(BehaviorNode node, int depth, Summary summary) {
        String ports = node.ports().entrySet().stream()
                .filter(port -> !port.getValue().startsWith("{"))
                .map(port -> port.getKey() + "=" + port.getValue())
                .collect(Collectors.joining(" "));
        summary.row(node.line(), "· ".repeat(depth) + node.type(), ports);
        node.children().forEach(child -> outline(child, depth + 1, summary));
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        int missing = unmodelled().size();
        Summary summary = new Summary(name() + " has " + Text.count(root.all().count(), "node")
                + (missing == 0 ? ", all modelled." : ", " + missing + " of them not modelled."));
        outline(root, 0, summary.row("line", "node", "settings"));
        return summary;
    }
}

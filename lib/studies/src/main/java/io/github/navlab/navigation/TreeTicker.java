package io.github.navlab.navigation;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.BehaviorNode;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.ReleaseDifference;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * Ticks a behaviour tree as BehaviorTree.CPP 4 and Nav2 do. A node that finishes resets its children, but only running
 * ones are halted and lose their memory: that is how a RoundRobin keeps its place from one recovery to the next.
 */
final class TreeTicker {
    enum Status {
        IDLE,
        RUNNING,
        SUCCESS,
        FAILURE
    }

    /** What a leaf does. {@code before} is its last status, or IDLE if it was reset since. */
    interface Leaf {
        Status tick(Status before);

        default void halt() {}
    }

    private static final String WRAP_AROUND = "wrap_around";
    private static final double CLOCK_ROUNDING = 1e-9;

    private final BehaviorTree tree;
    private final Node root;
    private double now;
    private int visits;
    private boolean wrappedByDefault;

    TreeTicker(BehaviorTree tree, Function<BehaviorNode, Leaf> leaves) {
        this.tree = tree;
        root = new Node(tree.root(), leaves);
    }

    Status tick(double seconds) {
        now = seconds;
        visits = 0;
        return root.tick();
    }

    /** Says if no release was given, and another one would have ticked differently so far. */
    List<String> warnings() {
        return wrappedByDefault && !tree.hasRelease()
                ? List.of(ReleaseDifference.ROUND_ROBIN_STOPS_AT_END.warning())
                : List.of();
    }

    /** The leaf for GoalUpdated, which stores the goal anew whenever it has been reset. */
    static Leaf goalUpdated(IntSupplier goal) {
        return new Leaf() {
            private int stored;

            @Override
            public Status tick(Status before) {
                boolean changed = before != Status.IDLE && stored != goal.getAsInt();
                stored = goal.getAsInt();
                return changed ? Status.SUCCESS : Status.FAILURE;
            }
        };
    }

    private final class Node {
        private final BehaviorNode source;
        private final List<Node> children;
        private final Leaf behaviour;
        private Status status = Status.IDLE;
        private int position;
        private int attempts;
        private double lastSuccess;

        Node(BehaviorNode source, Function<BehaviorNode, Leaf> leaves) {
            this.source = source;
            children = source.children().stream()
                    .map(child -> new Node(child, leaves))
                    .toList();
            behaviour = switch (source.type()) {
                case "Sequence", "SubTree", "SubTreePlus" -> before -> inTurn(Status.SUCCESS);
                case "Fallback" -> before -> inTurn(Status.FAILURE);
                case "ReactiveSequence" -> before -> reactive(Status.SUCCESS);
                case "ReactiveFallback" -> before -> reactive(Status.FAILURE);
                case "PipelineSequence" -> before -> pipeline();
                case "Inverter" -> before -> inverted();
                case "RecoveryNode" -> recovery(retries(source));
                case "RoundRobin" -> roundRobin(wraps(source));
                case "RateController" -> rate(period(source));
                default -> leaves.apply(source);
            };
        }

        Status tick() {
            if (++visits > Limits.TREE_VISITS) {
                throw source.error(Text.format(
                        "one tick visits more than the limit of %,d nodes. Lower number_of_retries.",
                        Limits.TREE_VISITS));
            }
            status = behaviour.tick(status);
            return status;
        }

        private void reset() {
            if (status == Status.RUNNING) {
                behaviour.halt();
                finish(Status.IDLE);
            }
            status = Status.IDLE;
        }

        private Status finish(Status result) {
            children.forEach(Node::reset);
            position = 0;
            attempts = 0;
            return result;
        }

        private Status inTurn(Status goOn) {
            for (; position < children.size(); position++) {
                Status result = children.get(position).tick();
                if (result != goOn) {
                    return result == Status.RUNNING ? result : finish(result);
                }
            }
            return finish(goOn);
        }

        private Status reactive(Status goOn) {
            for (int i = 0; i < children.size(); i++) {
                Status result = children.get(i).tick();
                if (result == Status.RUNNING) {
                    children.subList(0, i).forEach(Node::reset);
                    children.subList(i + 1, children.size()).forEach(Node::reset);
                    return result;
                }
                if (result != goOn) {
                    return finish(result);
                }
            }
            return finish(goOn);
        }

        private Status pipeline() {
            for (int i = 0; i < children.size(); i++) {
                Status result = children.get(i).tick();
                if (result == Status.FAILURE) {
                    return finish(result);
                }
                if (result == Status.RUNNING && i >= position) {
                    position = i;
                    return result;
                }
            }
            return finish(Status.SUCCESS);
        }

        private Status inverted() {
            Status result = children.get(0).tick();
            return result == Status.RUNNING
                    ? result
                    : finish(result == Status.SUCCESS ? Status.FAILURE : Status.SUCCESS);
        }

        private Leaf recovery(int retries) {
            return before -> {
                while (true) {
                    Status result = children.get(position).tick();
                    if (result == Status.RUNNING) {
                        return result;
                    }
                    boolean handOver =
                            position == 0 ? result == Status.FAILURE && attempts < retries : result == Status.SUCCESS;
                    if (!handOver) {
                        return finish(result);
                    }
                    children.get(position).reset();
                    attempts += position;
                    position = 1 - position;
                }
            };
        }

        private Leaf roundRobin(boolean wraps) {
            return before -> {
                for (; attempts < children.size(); attempts++) {
                    Status result = children.get(position).tick();
                    if (result == Status.RUNNING) {
                        return result;
                    }
                    position = (position + 1) % children.size();
                    if (position == 0 && !wraps) {
                        break;
                    }
                    // If all children have failed in a row, every release fails.
                    wrappedByDefault |= position == 0
                            && (result == Status.SUCCESS || attempts + 1 < children.size())
                            && !source.ports().containsKey(WRAP_AROUND);
                    if (result == Status.SUCCESS) {
                        attempts = 0;
                        children.forEach(Node::reset);
                        return result;
                    }
                }
                return finish(Status.FAILURE);
            };
        }

        private Leaf rate(double period) {
            return before -> {
                Node child = children.get(0);
                lastSuccess = before == Status.IDLE ? now : lastSuccess;
                if (before != Status.IDLE
                        && child.status != Status.RUNNING
                        && now - lastSuccess < period - CLOCK_ROUNDING) {
                    return Status.RUNNING;
                }
                Status result = child.tick();
                lastSuccess = result == Status.SUCCESS ? now : lastSuccess;
                return result == Status.RUNNING ? result : finish(result);
            };
        }
    }

    private static int retries(BehaviorNode node) {
        double retries = node.number("number_of_retries", 1);
        if (retries < 0 || retries != (int) retries) {
            throw node.error("number_of_retries is " + Text.number(retries) + ". Write a whole number, 0 or more.");
        }
        return (int) retries;
    }

    private static double period(BehaviorNode node) {
        double hz = node.number("hz", 10);
        if (hz <= 0) {
            throw node.error("hz is " + Text.number(hz) + ". Write a rate above zero.");
        }
        return 1 / hz;
    }

    private boolean wraps(BehaviorNode node) {
        String text = node.ports().get(WRAP_AROUND);
        if (text == null) {
            return !ReleaseDifference.ROUND_ROBIN_STOPS_AT_END.holdsIn(tree.release());
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw node.error("wrap_around is " + Text.quote(text) + ". Write true or false.");
        };
    }
}

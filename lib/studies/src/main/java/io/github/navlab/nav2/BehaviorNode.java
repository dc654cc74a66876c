package io.github.navlab.nav2;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One node of a {@link BehaviorTree} as its file gives it. It holds no state of a run.
 *
 * @hidden
 */
public final class BehaviorNode {
    private final Path file;
    private final int line;
    private final String type;
    private final Map<String, String> ports;
    private final List<BehaviorNode> children;

    BehaviorNode(Path file, int line, String type, Map<String, String> ports, List<BehaviorNode> children) {
        this.file = file;
        this.line = line;
        this.type = type;
        this.ports = Collections.unmodifiableMap(ports);
        this.children = List.copyOf(children);
    }

    /** The kind of node, such as {@code RoundRobin}. */
    public String type() {
        return type;
    }

    /** The {@code name} attribute, or else the type. */
    public String name() {
        return ports.getOrDefault("name", type);
    }

    /** The line on which the node's tag opens, from 1. */
    public int line() {
        return line;
    }

    /** The attributes, as written and in file order. */
    public Map<String, String> ports() {
        return ports;
    }

    public List<BehaviorNode> children() {
        return children;
    }

    /** A port's number, or {@code fallback} if the port is not set. */
    public double number(String port, double fallback) {
        String text = ports.get(port);
        if (text == null) {
            return fallback;
        }
        double number = Text.decimal(text);
        if (!Double.isFinite(number)) {
            throw error(port + " is " + Text.quote(text) + ". Write a number with a decimal point, such as 1.5"
                    + (text.startsWith("{") ? "; blackboard values are not modelled here." : "."));
        }
        return number;
    }

    /** An error on this node's line. */
    public InputException error(String message) {
        return new InputException(file, line, message);
    }

    /** This node and all below it, in file order. */
    Stream<BehaviorNode> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(BehaviorNode::all));
    }

    BehaviorNode withChildren(List<BehaviorNode> others) {
        return new BehaviorNode(file, line, type, ports, others);
    }

    @Override
    public String toString() {
        return Text.oneLine(type) + " (line " + line + ")";
    }
}

package io.github.navlab.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A YAML node that knows its file, key and line, so that asking it for the wrong thing gives a located error. */
public final class Yaml {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    private final Path file;
    private final Node node;
    private final String name;
    private final int line;

    private Yaml(Path file, Node node, String name, Node place) {
        this.file = file;
        this.node = node;
        this.name = name;
        line = place.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
    }

    /** The one document of a file. */
    public static Yaml read(Path given) {
        Path file = InputFiles.existing(given);
        return parse(file, InputFiles.text(file));
    }

    /** The one document in {@code text}, which came from {@code file}. */
    public static Yaml parse(Path file, String text) {
        Node root = YamlComposer.compose(file, text);
        return new Yaml(file, root, "the file", root);
    }

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Whether this is a scalar in quotes or a block, which is text whatever it spells. */
    public boolean isQuoted() {
        return node instanceof ScalarNode scalar && !scalar.isPlain();
    }

    /** Whether nothing, {@code ~} or {@code null} is written here. */
    public boolean isNull() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && List.of("", "~", "null", "Null", "NULL").contains(scalar.getValue());
    }

    /** Every key and value in file order, repeated keys included. A null node has none. */
    public List<Map.Entry<String, Yaml>> entries() {
        List<Map.Entry<String, Yaml>> entries = new ArrayList<>();
        if (node instanceof MappingNode map) {
            for (NodeTuple tuple : map.getValue()) {
                String key = new Yaml(file, tuple.getKeyNode(), "a key", tuple.getKeyNode()).text();
                entries.add(Map.entry(key, new Yaml(file, tuple.getValueNode(), key, tuple.getKeyNode())));
            }
        } else if (!isNull()) {
            throw expected("'key: value' pairs");
        }
        return entries;
    }

    /** The values by key, in file order. A repeated key is an error. */
    public Map<String, Yaml> map() {
        Map<String, Yaml> map = new LinkedHashMap<>();
        for (Map.Entry<String, Yaml> entry : entries()) {
            Yaml earlier = map.put(entry.getKey(), entry.getValue());
            if (earlier != null) {
                throw entry.getValue()
                        .error(Text.quote(entry.getKey()) + " is already set on line " + earlier.line
                                + ". Remove one.");
            }
        }
        return map;
    }

    /** The value of a key that may be absent or null. */
    public Optional<Yaml> find(String key) {
        return Optional.ofNullable(map().get(key)).filter(value -> !value.isNull());
    }

    /** The value of a key that must be there. */
    public Yaml get(String key) {
        Map<String, Yaml> map = map();
        Yaml value = map.get(key);
        if (value == null) {
            throw error(subject() + " has no " + Text.quote(key) + ". "
                    + Text.nearMiss(key, map.keySet())
                            .map(near -> "Correct " + Text.quote(near) + " if that is meant.")
                            .orElse("Add it, or check that this is the right file."));
        }
        return value;
    }

    /** The items of a list. A null node has none. */
    public List<Yaml> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new Yaml(file, item, name, item))
                    .toList();
        }
        if (isNull()) {
            return List.of();
        }
        throw expected("a list");
    }

    /** The items of a list that needs at least {@code least}; {@code shape} shows the user one, such as "[x, y]". */
    public List<Yaml> items(int least, String shape) {
        if (!(node instanceof SequenceNode list) || list.getValue().size() < least) {
            throw expected(shape);
        }
        return items();
    }

    public String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw expected("a single value");
    }

    /** A finite number. */
    public double number() {
        String text = text().strip();
        double value = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
        if (!Double.isFinite(value)) {
            throw expected("a finite number, such as 0.25");
        }
        return value;
    }

    public int integer() {
        double value = number();
        if (value != (int) value) {
            throw expected("a whole number");
        }
        return (int) value;
    }

    /** True or false, in any of the spellings that ROS's tools accept, or as 1 or 0. */
    public boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y", "1" -> true;
            case "false", "no", "off", "n", "0" -> false;
            default -> throw expected("true or false");
        };
    }

    /** The line of this value's key, or of the value itself in a list; from 1. */
    public int line() {
        return line;
    }

    public Path file() {
        return file;
    }

    /** An error on this node's line. */
    public InputException error(String message) {
        return new InputException(file, line, message);
    }

    private String subject() {
        return name.equals("the file") || name.equals("a key") ? name : Text.quote(name);
    }

    private InputException expected(String shape) {
        String found = node instanceof ScalarNode scalar
                ? Text.quote(scalar.getValue())
                : isMap() ? "keys" : "a list of " + items().size();
        return error(subject() + " holds " + (isNull() ? "nothing" : found) + " here. Write " + shape + ".");
    }
}

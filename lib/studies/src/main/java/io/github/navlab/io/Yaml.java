package io.github.navlab.io;

import io.github.navlab.io.YamlComposer.Kind;
import io.github.navlab.io.YamlComposer.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A YAML node that knows its file, key and line, so that asking it for the wrong thing gives a located error. */
public final class Yaml {

    private final Path file;
    private final Node node;
    private final String name;
    private final int line;

    private Yaml(Path file, Node node, String name, Node place) {
        this.file = file;
        this.node = node;
        this.name = name;
        line = place.line();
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
        return node.kind() == Kind.MAP;
    }

    public boolean isList() {
        return node.kind() == Kind.LIST;
    }

    /** Whether this is a scalar in quotes or a block, which is text whatever it spells. */
    public boolean isQuoted() {
        return node.kind() == Kind.QUOTED;
    }

    public boolean isAlias() {
        return node.original() != null;
    }

    /** The same object for an anchored value and each of its aliases. Compare it by identity. */
    public Object identity() {
        return Objects.requireNonNullElse(node.original(), node);
    }

    /** Whether nothing, {@code ~} or {@code null} is written here. */
    public boolean isNull() {
        return node.kind() == Kind.PLAIN
                && List.of("", "~", "null", "Null", "NULL").contains(node.text());
    }

    /** Every key and value in file order, repeated keys included. A null node has none. */
    public List<Map.Entry<String, Yaml>> entries() {
        if (!isMap() && !isNull()) {
            throw expected("'key: value' pairs");
        }
        List<Map.Entry<String, Yaml>> entries = new ArrayList<>();
        for (int i = 0; i < node.children().size(); i += 2) {
            Node place = node.children().get(i);
            String key = new Yaml(file, place, "a key", place).text();
            Node value = node.children().get(i + 1);
            // In {a: 0,5} YAML sees a key 5 without a value.
            if (i > 0
                    && value.kind() == Kind.PLAIN
                    && value.text().isEmpty()
                    && key.matches("\\d+")
                    && node.children().get(i - 1).line() == place.line()
                    && node.children().get(i - 1).text().matches("-?\\d+")) {
                throw new InputException(file, place.line(), "a number here has a decimal comma. Write a point.");
            }
            entries.add(Map.entry(key, new Yaml(file, value, key, place)));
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
        if (!isList() && !isNull()) {
            throw expected("a list");
        }
        return node.children().stream()
                .map(item -> new Yaml(file, item, name, item))
                .toList();
    }

    /** The items of a list that needs at least {@code least}; {@code shape} shows the user one, such as "[x, y]". */
    public List<Yaml> items(int least, String shape) {
        if (!isList() || node.children().size() < least) {
            throw expected(shape);
        }
        return items();
    }

    /** The same for a list of at most {@code most}, since a decimal comma makes two items of one. */
    public List<Yaml> items(int least, int most, String shape) {
        if (isList() && node.children().size() > most) {
            throw error(
                    "there are " + node.children().size() + " values here. Write " + shape + ", with decimal points.");
        }
        return items(least, shape);
    }

    /** A warning for each of these keys that is absent from a map which has a near miss. */
    public List<String> nearMisses(String... keys) {
        Map<String, Yaml> map = map();
        List<String> warnings = new ArrayList<>();
        for (String key : keys) {
            if (!map.containsKey(key)) {
                Text.nearMiss(key, map.keySet())
                        .or(() -> map.keySet().stream()
                                .filter(other -> other.startsWith(key + ":"))
                                .findFirst())
                        .ifPresent(near -> warnings.add(get(near)
                                .warning(Text.quote(near) + " is ignored. Write '" + key + ": ' if that is meant.")));
            }
        }
        return warnings;
    }

    public String text() {
        if (isMap() || isList()) {
            throw expected("a single value");
        }
        return node.text();
    }

    /** A finite number. */
    public double number() {
        double value = Text.decimal(text());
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

    /** A warning that names this node's file and line. */
    public String warning(String message) {
        return Text.located(file.getFileName(), line, message);
    }

    /** An error on this node's line. */
    public InputException error(String message) {
        return new InputException(file, line, message);
    }

    private String subject() {
        return name.equals("the file") || name.equals("a key") ? name : Text.quote(name);
    }

    private InputException expected(String shape) {
        String found =
                isMap() ? "keys" : isList() ? "a list of " + node.children().size() : Text.quote(node.text());
        return error(subject() + " holds " + (isNull() ? "nothing" : found) + " here. Write " + shape + ".");
    }
}

package io.github.navlab.nav2;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * The keys of a costmap, a layer or a source, with the defaults of its class. A value that only the launch file knows,
 * or that makes no sense, is NaN, empty, or neither true nor false, so that no rule fires on it.
 */
record Section(NodeBlock node, String path, Map<String, Object> defaults) {
    String key(String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    Section child(String name, Map<String, Object> childDefaults) {
        return new Section(node, key(name), childDefaults);
    }

    Optional<RosValue> written(String name) {
        return Optional.ofNullable(node.values().get(key(name)));
    }

    boolean exists() {
        return !below().isEmpty();
    }

    /** The names of the values directly in this section. */
    List<String> names() {
        return relativeKeys().stream().filter(name -> !name.contains(".")).toList();
    }

    /** The names of the sections directly in this one. */
    List<String> blocks() {
        return relativeKeys().stream()
                .filter(name -> name.contains("."))
                .map(name -> name.substring(0, name.indexOf('.')))
                .distinct()
                .toList();
    }

    /** The line of a key or, if it is not set, of the section that lacks it. */
    int line(String name) {
        return written(name).map(RosValue::line).orElseGet(this::line);
    }

    int line() {
        Integer header = node.headers().get(path);
        if (header != null || path.isEmpty()) {
            return header == null ? node.line() : header;
        }
        return below().values().stream().mapToInt(RosValue::line).min().orElse(node.line());
    }

    double number(String name) {
        return faceValue(name) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    boolean isTrue(String name) {
        return faceValue(name) instanceof Boolean flag && flag;
    }

    boolean isFalse(String name) {
        return faceValue(name) instanceof Boolean flag && !flag;
    }

    Optional<String> text(String name) {
        Optional<RosValue> written = written(name);
        return written.isEmpty()
                ? Optional.ofNullable(defaults.get(name)).map(Object::toString)
                : written.filter(value -> value.value() instanceof String && !value.isPlaceholder())
                        .map(RosValue::text);
    }

    boolean is(String name, String text) {
        return text(name).filter(text::equals).isPresent();
    }

    boolean mayBe(String name, String text) {
        return text(name).map(text::equals).orElse(true);
    }

    /** Such as "is 0.0" or "is -1.0 by default". */
    String stated(String name) {
        return written(name).map(value -> "is " + value.text()).orElse("is " + defaults.get(name) + " by default");
    }

    private Object faceValue(String name) {
        return written(name).map(value -> RosValue.typed(value.text())).orElse(defaults.getOrDefault(name, ""));
    }

    private List<String> relativeKeys() {
        return below().keySet().stream()
                .map(key -> key.substring(key("").length()))
                .toList();
    }

    private NavigableMap<String, RosValue> below() {
        // '/' is the character after '.', so this spans the keys that start with the path and a dot.
        return path.isEmpty() ? node.values() : node.values().subMap(path + ".", true, path + "/", false);
    }
}

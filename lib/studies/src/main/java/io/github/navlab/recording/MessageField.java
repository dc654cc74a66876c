package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A message's layout, built from the {@code .msg} text that a recording carries. Reading a message leaves the latest
 * value in each field, so decoding builds no objects but strings.
 */
final class MessageField {
    private static final int SINGLE = -1;
    private static final int SEQUENCE = -2;
    /** A type, perhaps with a bound and an array's brackets, then a name that no {@code =} makes a constant. */
    private static final Pattern LINE =
            Pattern.compile("([\\w/]++)(?:<=\\d++)?(\\[(?:<=\\d++|([1-9]\\d{0,8}))?])?\\s++(\\w++)\\s*+(=)?.*");

    private static final String BUILT_IN = """
            MSG: time
            uint32 sec
            uint32 nanosec
            MSG: duration
            int32 sec
            int32 nanosec
            MSG: builtin_interfaces/Time
            int32 sec
            uint32 nanosec
            MSG: builtin_interfaces/Duration
            int32 sec
            uint32 nanosec
            """;

    double number;
    String text = "";
    /** Runs after this field is read; for an array, after each element. */
    Runnable afterEach = () -> {};

    private final String type;
    private final int length;
    private final int size;
    private final Map<String, MessageField> fields = new LinkedHashMap<>();

    private MessageField(String type, int length) {
        this.type = type;
        this.length = length;
        size = switch (type) {
            case "bool", "byte", "char", "int8", "uint8" -> 1;
            case "int16", "uint16" -> 2;
            case "int32", "uint32", "float32" -> 4;
            case "int64", "uint64", "float64" -> 8;
            default -> 0;
        };
    }

    /** The layout of {@code type}, from its lines followed by a {@code MSG:} section for each type that it uses. */
    static MessageField parse(String type, String definition) throws IOException {
        Map<String, List<String>> sections = new HashMap<>();
        List<String> section = new ArrayList<>();
        for (String raw :
                (BUILT_IN + "MSG: " + type + "\n" + definition).lines().toList()) {
            String line = Channel.plain(raw.split("#", 2)[0].strip());
            if (line.startsWith("MSG:")) {
                section = new ArrayList<>();
                sections.put(line.substring(4).strip(), section);
            } else if (!line.isEmpty() && !line.startsWith("==")) {
                section.add(line);
            }
        }
        MessageField root = new MessageField(type, SINGLE);
        root.expand(sections, 0, Limits.MESSAGE_FIELDS);
        return root;
    }

    /** The field at the end of a dotted path. */
    MessageField get(String path) throws IOException {
        String[] names = path.split("\\.", 2);
        MessageField field = fields.get(names[0]);
        if (field == null) {
            throw new IOException("the definition of " + Text.quote(type) + " has no field " + Text.quote(names[0]));
        }
        return names.length == 1 ? field : field.get(names[1]);
    }

    MessageField number(String path) throws IOException {
        return expect(get(path).size > 0, path, "a number");
    }

    MessageField text(String path) throws IOException {
        return expect(get(path).type.equals("string"), path, "a string");
    }

    private MessageField expect(boolean fits, String path, String kind) throws IOException {
        if (!fits || get(path).length != SINGLE) {
            throw new IOException("in the message definition " + Text.quote(path) + " is not " + kind);
        }
        return get(path);
    }

    void read(Wire wire) {
        for (int left = length == SEQUENCE ? wire.length() : Math.abs(length); left > 0; left--) {
            if (!fields.isEmpty()) {
                for (MessageField field : fields.values()) {
                    field.read(wire);
                }
            } else if (type.equals("string")) {
                text = wire.text();
            } else if (type.startsWith("float")) {
                number = size == 4 ? wire.float32() : wire.float64();
            } else {
                // A message without fields is one byte in ROS 2.
                long value = wire.integer(Math.max(1, size));
                number = (double) (type.equals("uint32") ? value & 0xffffffffL : value);
            }
            afterEach.run();
        }
    }

    /** Adds the fields of a compound type, out of a budget of lines, and gives what is left of that. */
    private int expand(Map<String, List<String>> sections, int depth, int budget) throws IOException {
        if (size > 0 || type.equals("string")) {
            return budget;
        }
        List<String> lines = sections.get(type);
        if (lines == null) {
            throw new IOException("the message definition lacks the type " + Text.quote(type));
        }
        int left = budget - lines.size();
        if (depth > Limits.NESTING || left < 0) {
            throw new IOException("the message definition is past the limit on nesting or fields");
        }
        for (String line : lines) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw new IOException("the message definition has the line " + Text.quote(line));
            }
            if (parts.group(5) == null) {
                int count = parts.group(2) == null
                        ? SINGLE
                        : parts.group(3) == null ? SEQUENCE : Integer.parseInt(parts.group(3));
                MessageField field = new MessageField(qualified(parts.group(1)), count);
                fields.put(parts.group(4), field);
                left = field.expand(sections, depth + 1, left);
            }
        }
        return left;
    }

    private String qualified(String name) {
        if (name.contains("/") || Character.isLowerCase(name.charAt(0))) {
            return name;
        }
        return name.equals("Header") ? "std_msgs/Header" : type.substring(0, type.indexOf('/') + 1) + name;
    }
}

package io.github.navlab.lanes.logs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Lines;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads {@code fleet_state_update} messages: one, a list, or one after another, also as wscat prints them. Other types hold no positions. */
final class FleetStateJson {
    /** What wscat prints beside the messages, and the mark and packet number before each. */
    private static final Pattern CONSOLE_TEXT =
            Pattern.compile("^(?:[> ]*< \\d*|(?:>|Connected|Disconnected|Listening|Client |\\$ ).*)");

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*\\p{Alpha}");

    private final Path file;
    private final Lines lines;
    private final JsonParser json;
    private final LoggedPoses log;
    private int unplaced;

    private FleetStateJson(Lines lines, JsonParser json, LoggedPoses log) {
        this.lines = lines;
        this.json = json;
        this.log = log;
        file = lines.file();
    }

    static LoggedPoses read(Lines lines, LoggedPoses log) {
        try (JsonParser json = new JsonFactory().createParser(new MessageText(lines))) {
            new FleetStateJson(lines, json, log).readAll();
        } catch (IOException e) {
            throw InputFiles.unreadable(lines.file(), e);
        }
        return log;
    }

    /** A line of a wscat capture as plain JSON. */
    static String withoutConsoleText(String line) {
        String plain = line.indexOf('\033') < 0 ? line : COLOUR.matcher(line).replaceAll("");
        return plain.startsWith("{") ? plain : CONSOLE_TEXT.matcher(plain).replaceFirst("");
    }

    /** Gives the parser one line at a time, so that an error tells how much of the file is left. */
    private static final class MessageText extends Reader {
        private final Lines lines;
        private String line = "";
        private int given;

        MessageText(Lines lines) {
            this.lines = lines;
        }

        @Override
        public int read(char[] into, int offset, int most) {
            if (given == line.length()) {
                if (!lines.next()) {
                    return -1;
                }
                line = withoutConsoleText(lines.text()) + "\n";
                given = 0;
            }
            int count = Math.min(most, line.length() - given);
            line.getChars(given, given + count, into, offset);
            given += count;
            return count;
        }

        @Override
        public void close() {}
    }

    private boolean hasMoreText() {
        while (lines.next()) {
            if (!withoutConsoleText(lines.text()).isBlank()) {
                return true;
            }
        }
        return false;
    }

    private void readAll() throws IOException {
        try {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    int line = json.currentTokenLocation().getLineNr();
                    message(object(), line);
                }
            }
        } catch (JsonProcessingException e) {
            long line = lines.number();
            if (log.size() == 0 || hasMoreText()) {
                throw new InputException(
                        file, line, "this is not valid JSON. Keep only the messages, one after another.");
            }
            log.warnings.add(Text.located(
                    Path.of(log.name), line, "the file is cut off here, and the rest of this line is skipped."));
        }
        if (unplaced > 0) {
            log.warnings.add(
                    file.getFileName() + ": skipped " + Text.count(unplaced, "robot state") + " without a location.");
        }
    }

    private void message(Map<?, ?> message, int line) {
        if (message.containsKey("type") && !"fleet_state_update".equals(message.get("type"))) {
            return;
        }
        Map<?, ?> state = message.get("data") instanceof Map<?, ?> data ? data : message;
        String fleet = state.get("name") instanceof String name ? name : "";
        Map<?, ?> robots = state.get("robots") instanceof Map<?, ?> listed ? listed : Map.of();
        robots.forEach((name, value) -> {
            if (!(value instanceof Map<?, ?> robot && robot.get("location") instanceof Map<?, ?> place)) {
                unplaced++;
            } else if (place.get("map") instanceof String level
                    && place.get("x") instanceof Double x
                    && place.get("y") instanceof Double y) {
                double time = robot.get("unix_millis_time") instanceof Double millis ? millis / 1000 : Double.NaN;
                log.add(
                        LoggedPoses.robot(fleet, name.toString()),
                        level,
                        time,
                        x,
                        y,
                        place.get("yaw") instanceof Double yaw ? yaw : 0);
            } else {
                throw new InputException(
                        file,
                        line,
                        "the location of " + Text.quote(name.toString())
                                + " in this message needs a map in quotes and the numbers x and y. Correct or remove it.");
            }
        });
    }

    /** The objects, numbers and text of the object that starts here. Nothing of interest is in a list. */
    private Map<String, Object> object() throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            switch (json.nextToken()) {
                case START_OBJECT -> fields.put(key, object());
                case VALUE_STRING -> fields.put(key, json.getText());
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> fields.put(key, json.getDoubleValue());
                default -> json.skipChildren();
            }
        }
        return fields;
    }
}

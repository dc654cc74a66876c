package io.github.navlab.lanes;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads {@code fleet_state_update} messages: one, a list, or one after another. Other types hold no positions. */
final class FleetStateJson {
    private final Path file;
    private final JsonParser json;
    private final PoseLogBuilder log;
    private int unplaced;

    private FleetStateJson(Path file, JsonParser json, PoseLogBuilder log) {
        this.file = file;
        this.json = json;
        this.log = log;
    }

    static PoseLogBuilder read(Path file, PoseLogBuilder log) {
        try (JsonParser json = new JsonFactory().createParser(Files.newInputStream(file))) {
            new FleetStateJson(file, json, log).readAll();
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
        return log;
    }

    private void readAll() throws IOException {
        Progress progress = new Progress("Reading " + file.getFileName(), (double) Files.size(file));
        try {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    int line = json.currentTokenLocation().getLineNr();
                    message(object(), line);
                    progress.reached((double) json.currentLocation().getByteOffset());
                }
            }
        } catch (JsonProcessingException e) {
            int line = json.currentLocation().getLineNr();
            if (log.size() == 0 || json.currentLocation().getByteOffset() < Files.size(file) - 1) {
                throw new InputException(
                        file, line, "this is not valid JSON. Keep only the messages, one after another.");
            }
            log.warnings.add(
                    file.getFileName() + " is cut off on line " + line + ", and its last message is left out.");
        }
        if (unplaced > 0) {
            log.warnings.add(
                    file.getFileName() + ": left out " + Text.count(unplaced, "robot state") + " without a location.");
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
                        PoseLogBuilder.robot(fleet, name.toString()),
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

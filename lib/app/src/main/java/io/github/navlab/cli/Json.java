package io.github.navlab.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Values may be numbers, text, enums (written in lower case), optionals, maps, other objects, and lists
 * or streams; a stream is only walked while writing. What is absent or not finite is written as null.
 */
final class Json {
    /** A value that writes itself, for lists too long to make objects for. */
    interface Streamed {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    Json put(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    static String text(Json object) {
        StringWriter text = new StringWriter();
        write(object, new PrintWriter(text));
        return text.toString();
    }

    static void write(Json object, PrintWriter out) {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .build();
        try (JsonGenerator json = factory.createGenerator(out)) {
            write(object, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof Double number && Double.isFinite(number)) {
            json.writeNumber(number.doubleValue());
        } else if (value instanceof Streamed streamed) {
            streamed.writeTo(json);
        } else if (value instanceof Json object) {
            write(object.fields, json);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : map.entrySet()) {
                json.writeFieldName(name(field.getKey()));
                write(field.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof BaseStream<?, ?> || (value instanceof Iterable<?> && !(value instanceof Path))) {
            json.writeStartArray();
            for (var items =
                            value instanceof Iterable<?> list ? list.iterator() : ((BaseStream<?, ?>) value).iterator();
                    items.hasNext(); ) {
                write(items.next(), json);
            }
            json.writeEndArray();
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), json);
        } else if (value instanceof OptionalInt optional) {
            write(optional.isPresent() ? optional.getAsInt() : null, json);
        } else if (value instanceof OptionalDouble optional) {
            write(optional.orElse(Double.NaN), json);
        } else if (value == null || value instanceof Double) {
            json.writeNull();
        } else {
            json.writeObject(value instanceof Number || value instanceof Boolean ? value : name(value));
        }
    }

    private static String name(Object value) {
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value.toString();
    }
}

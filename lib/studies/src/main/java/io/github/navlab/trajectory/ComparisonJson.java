package io.github.navlab.trajectory;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.navlab.io.OutputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A comparison as JSON: what the command prints, and what is stored as a baseline.
 *
 * @hidden
 */
public final class ComparisonJson {
    static final int VERSION = 1;

    private ComparisonJson() {}

    static Path write(TrajectoryComparison comparison, Path file) {
        return OutputFiles.write(file, out -> {
            try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
                json.writeStartObject();
                json.writeNumberField("version", VERSION);
                json.writeStringField("metric", comparison.options().toString());
                json.writeFieldName("cells");
                writeCells(comparison, UnaryOperator.identity(), json);
                json.writeEndObject();
                json.writeRaw('\n');
            }
        });
    }

    /** {@code wording} rewords the reasons of failures. */
    public static void writeCells(TrajectoryComparison comparison, UnaryOperator<String> wording, JsonGenerator json)
            throws IOException {
        json.writeStartArray();
        for (ComparedCell cell : comparison.cells()) {
            json.writeStartObject();
            json.writeStringField("sequence", cell.sequence());
            json.writeStringField("algorithm", cell.algorithm());
            number("median", cell.median().orElse(Double.NaN), json);
            number("min", cell.min().orElse(Double.NaN), json);
            number("max", cell.max().orElse(Double.NaN), json);
            number("coverage", cell.coverage(), json);
            json.writeNumberField("failures", cell.failures());
            json.writeBooleanField("best", comparison.isBest(cell));
            json.writeArrayFieldStart("runs");
            for (ComparedRun run : cell.runs()) {
                writeRun(run, wording, json);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** The six parts and the names of the unobservable ones, or null. */
    public static void writeBodyOffset(Optional<BodyOffset> body, JsonGenerator json) throws IOException {
        if (body.isEmpty()) {
            json.writeNull();
            return;
        }
        json.writeStartObject();
        for (Map.Entry<String, Double> part : body.get().parts().entrySet()) {
            number(part.getKey(), part.getValue(), json);
        }
        json.writeArrayFieldStart("unobservable");
        for (String name : body.get().unobservable()) {
            json.writeString(name);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeRun(ComparedRun run, UnaryOperator<String> wording, JsonGenerator json)
            throws IOException {
        json.writeStartObject();
        json.writeStringField("name", run.name());
        number("rmse", run.rmse().orElse(Double.NaN), json);
        number("coverage", run.coverage(), json);
        json.writeStringField("failure", run.failure().map(wording).orElse(null));
        number("scale", run.scale, json);
        number("timeOffset", run.timeOffset, json);
        json.writeFieldName("bodyOffset");
        writeBodyOffset(run.bodyOffset(), json);
        json.writeArrayFieldStart("suspects");
        for (Suspect suspect : run.suspects()) {
            json.writeStartObject();
            json.writeStringField("cause", suspect.cause().name().toLowerCase(Locale.ROOT));
            number("rmse", suspect.rmse().orElse(Double.NaN), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void number(String key, double value, JsonGenerator json) throws IOException {
        json.writeObjectField(key, Double.isFinite(value) ? value : null);
    }
}

package io.github.navlab.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.navlab.geometry.Point;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.PlanStart;
import io.github.navlab.lanes.PoseCause;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A log's poses as JSON, worded on all cores. Millions of poses share a few hundred answers, each worded once. */
final class PoseListJson implements Json.Streamed {
    private static final int SLICE = 1 << 11;
    private static final int BATCH = 32 * SLICE;

    private record Answer(PoseCause cause, List<PlanStart> starts, boolean retried, String robot, String level) {
        /** An object that is left open for the pose's own numbers. */
        String opening() {
            String whole = Json.text(new Json()
                    .put("cause", cause)
                    .put("starts", LaneJson.starts(starts))
                    .put("placedByRetry", retried)
                    .put("robot", robot)
                    .put("map", level));
            return whole.substring(0, whole.lastIndexOf('}'));
        }
    }

    private final LogDiagnosis log;
    private final Map<Answer, String> openings = new ConcurrentHashMap<>();

    PoseListJson(LogDiagnosis log) {
        this.log = log;
    }

    @Override
    public void writeTo(JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int batch = 0; batch < log.log().size(); batch += BATCH) {
            int end = Math.min(log.log().size(), batch + BATCH);
            for (String poses : IntStream.range(batch / SLICE, (end + SLICE - 1) / SLICE)
                    .parallel()
                    .mapToObj(slice -> poses(slice * SLICE, Math.min(end, (slice + 1) * SLICE)))
                    .toList()) {
                json.writeRaw(poses);
            }
        }
        json.writeEndArray();
    }

    private String poses(int from, int to) {
        StringBuilder text = new StringBuilder(256 * (to - from));
        for (int i = from; i < to; i++) {
            Answer answer = new Answer(
                    log.cause(i), log.starts(i), log.placedByRetry(i), log.log().robot(i), log.level(i));
            Point position = log.position(i);
            text.append(i == 0 ? "" : ",").append(openings.computeIfAbsent(answer, Answer::opening));
            text.append(",\"x\":").append(NumberOutput.toString(position.x(), true));
            text.append(",\"y\":").append(NumberOutput.toString(position.y(), true));
            log.log().time(i).ifPresent(time -> text.append(",\"time\":").append(NumberOutput.toString(time, true)));
            text.append('}');
        }
        return text.toString();
    }
}

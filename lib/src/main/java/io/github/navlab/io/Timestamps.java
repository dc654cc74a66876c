package io.github.navlab.io;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Dates as spreadsheets spell them. Forms such as 01/02/2026 are left out, since they name two different days. */
final class Timestamps {
    private static final List<DateTimeFormatter> SPELLINGS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "d.M.uuuu",
                    "d MMM uuuu",
                    "d-MMM-uuuu",
                    "d MMMM uuuu",
                    "MMM d, uuuu",
                    "MMMM d, uuuu")
            .map(date -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(date + "['T'][ ]H:mm[:ss]")
                    .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                    .appendPattern("[ ]['UTC'][XXX][X]")
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT)
                    .withZone(ZoneOffset.UTC))
            .toList();

    private Timestamps() {}

    static OptionalDouble seconds(String text) {
        String pointed = text.replaceFirst("(:\\d\\d),(\\d)", "$1.$2");
        for (DateTimeFormatter spelling : SPELLINGS) {
            try {
                Instant time = spelling.parse(pointed, Instant::from);
                return OptionalDouble.of(time.getEpochSecond() + time.getNano() / 1e9);
            } catch (DateTimeException otherSpelling) {
                // The next one may fit.
            }
        }
        return OptionalDouble.empty();
    }
}

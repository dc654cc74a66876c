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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    private static final Pattern OF_DAY = Pattern.compile("(\\d{1,3}):([0-5]\\d):([0-5]\\d([.,]\\d+)?)");

    private Timestamps() {}

    /** The seconds of a clock or a stopwatch that shows hours, minutes and seconds; NaN for any other text. */
    static double ofDay(String text) {
        Matcher parts = OF_DAY.matcher(text);
        return parts.matches()
                ? 3600 * Text.decimal(parts.group(1))
                        + 60 * Text.decimal(parts.group(2))
                        + Text.decimal(parts.group(3).replace(',', '.'))
                : Double.NaN;
    }

    /** What keeps a text from being a time, and what to do, as the end of a sentence. */
    static String whyNot(String text) {
        if (text.matches("\\d+:\\d+([.,]\\d+)?")) {
            return "which could be hours or minutes, and may have lost digits in a spreadsheet. Write seconds, or 14:05:09.25.";
        }
        return (text.matches("\\d\\d?[/-]\\d\\d?[/-]\\d.*")
                        ? "in which day and month could be read as two dates"
                        : "which is not a time")
                + ". Write seconds, or 2026-03-01 14:05:09.25.";
    }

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

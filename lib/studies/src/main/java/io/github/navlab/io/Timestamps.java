package io.github.navlab.io;

import java.text.Format;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates as spreadsheets spell them. 14/02/2026 is read, but 01/02/2026 names two different days. */
final class Timestamps {
    private static final List<Format> SPELLINGS = spellings(
            "uuuu-M-d",
            "uuuu/M/d",
            "d.M.uuuu",
            "d MMM uuuu",
            "d-MMM-uuuu",
            "d MMMM uuuu",
            "MMM d, uuuu",
            "MMMM d, uuuu");

    private static final List<Format> EITHER_ORDER = spellings("d/M/uuuu", "M/d/uuuu", "d-M-uuuu", "M-d-uuuu");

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
        return (text.matches("\\d\\d?[/-]\\d\\d?[/-]\\d\\d\\b.*")
                                || readings(text, EITHER_ORDER).count() > 1
                        ? "which could be read as two dates"
                        : "which is not a time")
                + ". Write seconds, or 2026-03-01 14:05:09.25.";
    }

    /** Seconds since 1970; empty if the text is no date and time, or could be two. */
    static OptionalDouble seconds(String text) {
        List<Instant> times = readings(text, SPELLINGS)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> readings(text, EITHER_ORDER).distinct().toList());
        return times.stream()
                .filter(time -> times.size() == 1)
                .mapToDouble(time -> time.getEpochSecond() + time.getNano() / 1e9)
                .findFirst();
    }

    private static Stream<Instant> readings(String text, List<Format> spellings) {
        String pointed = text.indexOf(',') < 0 ? text : text.replaceFirst("(:\\d\\d),(\\d)", "$1.$2");
        return spellings.stream().mapMulti((spelling, readings) -> {
            ParsePosition end = new ParsePosition(0);
            if (spelling.parseObject(pointed, end) instanceof Instant time && end.getIndex() == pointed.length()) {
                readings.accept(time);
            }
        });
    }

    /** Each date with a clock of 24 hours, and then of 12. */
    private static List<Format> spellings(String... dates) {
        return Stream.of(dates)
                .flatMap(date -> Stream.of("H", "h")
                        .map(hour -> new DateTimeFormatterBuilder()
                                .parseCaseInsensitive()
                                .appendPattern(date + "['T'][ ]" + hour + ":mm[:ss]")
                                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                                .appendPattern((hour.equals("h") ? "[ ]a" : "") + "[ ]['UTC'][XXX][X]")
                                .toFormatter(Locale.ENGLISH)
                                .withResolverStyle(ResolverStyle.STRICT)
                                .withZone(ZoneOffset.UTC)
                                .toFormat(Instant::from)))
                .toList();
    }
}

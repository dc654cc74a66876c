package io.github.navlab.io;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Wording shared by messages and summaries. Nothing here depends on the locale. */
public final class Text {
    private static final int LONGEST_QUOTE = 80;
    private static final int LONGEST_LIST = 20;

    private Text() {}

    @FormatMethod
    public static String format(String pattern, @Nullable Object... values) {
        // The same text as with Locale.ROOT, but for this one Java loads no locale data.
        return String.format(Locale.US, pattern, values);
    }

    /** The number that the text spells with a decimal point, or NaN. Java alone would also take "Infinity" and "5d". */
    public static double decimal(String text) {
        char[] digits = text.strip().toCharArray();
        return Cells.parse(digits, 0, digits.length);
    }

    /** Up to six significant digits, without trailing zeros. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros();
        return Math.abs(rounded.scale()) > 12 ? rounded.toString() : rounded.toPlainString();
    }

    /** Rounded to this many significant digits, or 0 for rounding noise below 1e-12. */
    public static String significant(double value, int digits) {
        if (Math.abs(value) < 1e-12 || !Double.isFinite(value)) {
            return Double.isFinite(value) ? "0" : Double.toString(value);
        }
        return new BigDecimal(value).round(new MathContext(digits)).toPlainString();
    }

    /** A coordinate to the millimetre, at any size. */
    public static String coordinate(double metres) {
        return plain(metres, value -> value.setScale(3, RoundingMode.HALF_EVEN));
    }

    /** "(1.5, -2.125)", to the millimetre. */
    public static String position(double x, double y) {
        return "(" + coordinate(x) + ", " + coordinate(y) + ")";
    }

    /** A measured length, time or share: three significant digits, and every digit before the point. */
    public static String measured(double value) {
        return threeDigits(value, RoundingMode.HALF_EVEN);
    }

    /** As {@link #measured}, rounded up: for the least value that is enough. */
    public static String atLeast(double value) {
        return threeDigits(value, RoundingMode.CEILING);
    }

    /** As {@link #measured}, rounded down: for the greatest value that is safe. */
    public static String atMost(double value) {
        return threeDigits(value, RoundingMode.FLOOR);
    }

    /** The user's own value, with all its digits. */
    public static String given(double value) {
        return plain(value, exact -> exact);
    }

    private static String threeDigits(double number, RoundingMode mode) {
        // Twelve digits first, so that 0.1 + 0.2 is not rounded up to 0.301.
        return plain(Math.abs(number) < 1e-12 ? 0 : number, exact -> {
            BigDecimal value = exact.round(new MathContext(12));
            return Math.abs(number) >= 100 ? value.setScale(0, mode) : value.round(new MathContext(3, mode));
        });
    }

    private static String plain(double value, UnaryOperator<BigDecimal> rounding) {
        return Math.abs(value) < 1e21
                ? rounding.apply(BigDecimal.valueOf(value)).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }

    /** A message about a line of a file, counted from 1. */
    public static String located(Path file, long line, String message) {
        return file + ":" + line + ": " + message;
    }

    /** "1 pose", "2,000 poses". */
    public static String count(long count, String noun) {
        return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Users' text in quotes, on one line and cut short if long. */
    public static String quote(String text) {
        return "'" + oneLine(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text) + "'";
    }

    /** The text with a space for each control character, so that it cannot steer a terminal. */
    public static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    /** A sentence or two for a name that is not among {@code known}: the near miss, if any, then the {@code plural}. */
    public static String choices(String name, Collection<String> known, String plural) {
        if (known.isEmpty()) {
            return "There are no " + plural + ".";
        }
        String list = known.stream().limit(LONGEST_LIST).map(Text::quote).collect(Collectors.joining(", "));
        return nearMiss(name, known)
                        .map(near -> "Did you mean " + quote(near) + "? ")
                        .orElse("")
                + "The " + plural + " are " + list
                + (known.size() > LONGEST_LIST ? " and " + (known.size() - LONGEST_LIST) + " more." : ".");
    }

    /** The known name that differs least from {@code name}, if only by letter case or a few edits. */
    public static Optional<String> nearMiss(String name, Collection<String> known) {
        String lower = name.toLowerCase(Locale.ROOT);
        int allowed = Math.min(3, (name.length() + 1) / 3);
        return known.stream()
                .filter(other -> Math.abs(other.length() - name.length()) <= allowed && other.length() < 1000)
                .filter(other -> edits(lower, other.toLowerCase(Locale.ROOT)) <= allowed)
                .min(Comparator.comparingInt(other -> edits(lower, other.toLowerCase(Locale.ROOT))));
    }

    /** The Levenshtein distance. */
    public static int edits(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }

    /** One CSV cell of text: quoted where needed, and kept from being a spreadsheet formula. */
    public static String csvCell(String text) {
        String safe = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
        return safe.chars().anyMatch(c -> ",;\"\t\r\n".indexOf(c) >= 0) ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}

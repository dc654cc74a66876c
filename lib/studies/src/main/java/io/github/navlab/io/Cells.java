package io.github.navlab.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One line of a table, split in place. Cells are trimmed and unquoted, and empty cells at the end do not count. */
final class Cells {
    /** As a separator, any run of blanks. */
    static final char BLANKS = ' ';

    private static final int MOST_DIGITS = 18;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private char[] chars = {};
    private int[] bounds = new int[64];
    private final double[] shortNumbers = new double[32];
    private int shortCount;
    private int size;

    /** The number of cells, with the empty ones at the end. */
    int width;

    /** Whether the line ends inside a quoted cell. */
    boolean endsInQuotes;

    static Cells of(String line, char separator) {
        Cells cells = new Cells();
        cells.split(line.toCharArray(), 0, line.length(), separator);
        return cells;
    }

    void split(char[] line, int from, int to, char separator) {
        chars = line;
        endsInQuotes = false;
        int at = splitShortNumbers(from, to, separator);
        for (width = size; at < to; at++) {
            while (at < to && isBlank(line[at]) && (separator == BLANKS || line[at] != separator)) {
                at++;
            }
            int start = at;
            at = at < to && line[at] == '"' ? closingQuote(at + 1, to) : at;
            if (separator == BLANKS) {
                while (at < to && !isBlank(line[at])) {
                    at++;
                }
            } else {
                while (at < to && line[at] != separator) {
                    at++;
                }
            }
            if (keep(width++, start, at)) {
                size = width;
            }
        }
        width += at == to ? 1 : 0;
    }

    int size() {
        return size;
    }

    String text(int index) {
        return index < size ? new String(chars, bounds[2 * index], length(index)).replace("\"\"", "\"") : "";
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** A spreadsheet's error, such as #DIV/0! or ####, starts with the same mark, and so may a name in quotes. */
    boolean isComment() {
        if (size == 0 || length(0) == 0 || chars[bounds[0]] != '#') {
            return false;
        }
        boolean quoted = bounds[0] > 0 && chars[bounds[0] - 1] == '"';
        return !List.of("#DIV/0!", "#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
                        .contains(text(0))
                && !((quoted || text(0).matches("#{4,}")) && isMostlyNumbers());
    }

    /** Whether two cells or more, and at least half of them, are numbers. */
    boolean isMostlyNumbers() {
        return numbers() >= 2 && 2 * numbers() >= size;
    }

    /** Whether the first cell is this word, in any letter case. It is asked of every row, so it makes no object. */
    boolean firstIs(String word) {
        boolean same = size > 0 && length(0) == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            same = Character.toLowerCase(chars[bounds[0] + i]) == word.charAt(i);
        }
        return same;
    }

    boolean contains(int index, char wanted) {
        for (int at = bounds[2 * index]; at < bounds[2 * index + 1]; at++) {
            if (chars[at] == wanted) {
                return true;
            }
        }
        return false;
    }

    /** The cell as a plain decimal number, or NaN. */
    double plainNumber(int index) {
        if (index < shortCount) {
            return shortNumbers[index];
        }
        return index < size ? parse(chars, bounds[2 * index], length(index)) : Double.NaN;
    }

    /** The cell as a number that may have a decimal comma or a typographic minus, or NaN. */
    double typedNumber(int index) {
        char[] plain = text(index).replace(',', '.').replace('−', '-').toCharArray();
        return parse(plain, 0, plain.length);
    }

    /** Whether a number was meant. A row of NaN is a damaged row, not a header. */
    boolean isNumeric(int index) {
        return !Double.isNaN(typedNumber(index))
                || List.of("nan", "-nan", "inf", "-inf").contains(text(index).toLowerCase(Locale.ROOT));
    }

    int numbers() {
        int numbers = 0;
        for (int i = 0; i < size; i++) {
            numbers += isNumeric(i) ? 1 : 0;
        }
        return numbers;
    }

    /**
     * Splits and parses in one pass for as long as cells are short plain decimals or plain words, and returns where the
     * rest begins. That halves the time to read a long trajectory. Digits below 2⁵³ over a power of ten round correctly.
     */
    private int splitShortNumbers(int from, int to, char separator) {
        char[] line = chars;
        int start = from;
        int count = 0;
        while (start < to && count < shortNumbers.length) {
            int first = line[start] == '-' ? start + 1 : start;
            int point = -1;
            long digits = 0;
            int at = first;
            for (; at < to; at++) {
                char c = line[at];
                if (c >= '0' && c <= '9') {
                    digits = 10 * digits + (c - '0');
                } else if (c == '.' && point < 0) {
                    point = at;
                } else {
                    break;
                }
            }
            int length = at - first - (point < 0 ? 0 : 1);
            boolean word = at == start && line[at] >= 'A' && line[at] <= 'z';
            while (word && at < to && line[at] != separator && line[at] > '"' && line[at] < '|') {
                at++;
            }
            if ((at < to && line[at] != separator)
                    || (!word && (length == 0 || length > MOST_DIGITS || digits >= 1L << 53))) {
                break;
            }
            double value = word ? Double.NaN : (double) digits / POWERS_OF_TEN[point < 0 ? 0 : at - point - 1];
            shortNumbers[count] = first > start ? -value : value;
            bounds[2 * count] = start;
            bounds[2 * count++ + 1] = at;
            start = at + 1;
        }
        shortCount = count;
        size = count;
        return start;
    }

    static double parse(char[] text, int start, int length) {
        // Java's own suffixes would read "2d" and "3f" as numbers.
        if (length == 0 || text[start + length - 1] > '9' || text[start] > '9') {
            return Double.NaN;
        }
        try {
            return JavaDoubleParser.parseDouble(text, start, length);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private int length(int index) {
        return bounds[2 * index + 1] - bounds[2 * index];
    }

    private int closingQuote(int from, int to) {
        int at = from;
        while (at < to && (chars[at] != '"' || (at + 1 < to && chars[at + 1] == '"'))) {
            at += chars[at] == '"' ? 2 : 1;
        }
        endsInQuotes = at >= to;
        return at;
    }

    private boolean keep(int index, int from, int to) {
        int end = to;
        while (end > from && isBlank(chars[end - 1])) {
            end--;
        }
        int quotes = end - from >= 2 && chars[from] == '"' && chars[end - 1] == '"' ? 1 : 0;
        if (2 * index == bounds.length) {
            bounds = Arrays.copyOf(bounds, 4 * index);
        }
        bounds[2 * index] = from + quotes;
        bounds[2 * index + 1] = end - quotes;
        return end - from > 2 * quotes;
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || c == '\u00a0';
    }
}

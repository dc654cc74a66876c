package io.github.navlab.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a table is laid out, judged from its first lines.
 *
 * @param header the column names in their plain form; empty if there are none
 * @param units what each name has in brackets or in a row of units below it, in lower case
 * @param width the number of cells in the first row of data
 * @param firstRow the index of the line where the data starts; titles and the header lie before it
 * @param doubtfulHeader whether the first line may be either a header of column numbers or data
 */
record TableLayout(
        char separator, List<String> header, List<String> units, int width, int firstRow, boolean doubtfulHeader) {
    /** Lines with fewer numbers than this are titles or headers: the narrowest table is x and y. */
    private static final int NARROWEST = 2;

    /** A row 0, 1, 2… of at least this many cells is pandas' header. A narrower one may be a pose. */
    private static final int NARROWEST_NUMBERED_HEADER = 4;

    /** More than any count of names, so that a line that names x wins as the header. */
    private static final int RANK_OF_NAMING_X = 1000;

    /** More than any count of cells, so that a separator is judged by its numbers first. */
    private static final long SCORE_OF_A_NUMBER = 1000;

    /** What may stand between a header and the data: a rule, or a unit or type for each column. */
    private static final Pattern BELOW_HEADER = Pattern.compile(
            "(?i)[^\\p{L}\\p{N}]*|[(\\[].*|units?|[mn]?s(ec(onds)?)?|[cmk]?m(/s)?|met(er|re)s|rad(ians)?|deg(rees)?|(float|int)\\d*|double|string");

    static TableLayout of(List<String> lines) {
        char separator = separator(lines);
        List<Cells> rows = lines.stream().map(line -> Cells.of(line, separator)).toList();
        int data = 0;
        while (data < rows.size() && !isData(rows, data)) {
            data++;
        }
        int width = data < rows.size() ? rows.get(data).size() : NARROWEST;
        List<String> header = List.of();
        List<String> units = new ArrayList<>();
        int firstRow = 0;
        for (int i = 0; i < data; i++) {
            Cells names = names(lines.get(i), separator);
            List<String> plain =
                    names.texts().stream().map(TableLayout::plainName).toList();
            // A row of units below the header repeats itself, and so loses to it.
            if (names.size() >= width && names.numbers() == 0 && rank(plain) >= rank(header)) {
                header = plain;
                units = new ArrayList<>(
                        names.texts().stream().map(TableLayout::unit).toList());
                firstRow = i + 1;
            }
        }
        boolean headed = firstRow > 0 && !rows.get(firstRow - 1).isComment();
        List<String> stated = firstRow > 0 && firstRow < data ? unitRow(lines.get(firstRow), separator) : List.of();
        if (!stated.isEmpty() && stated.size() <= header.size()) {
            for (int i = 0; i < stated.size(); i++) {
                units.set(i, units.get(i).isEmpty() ? stated.get(i) : units.get(i));
            }
            firstRow++;
        }
        // Below a header, a damaged first row is an error and not a title.
        while (firstRow < data
                && (headed
                        ? rows.get(firstRow).texts().stream().allMatch(BELOW_HEADER.asMatchPredicate())
                        : !rows.get(firstRow).isNumeric(0) && !isHashedRow(rows.get(firstRow), width))) {
            firstRow++;
        }
        boolean counts = data == 0 && rows.size() > 1 && countsColumns(rows.get(0));
        boolean numbered = counts && isHeader(rows.get(0), rows.get(1));
        return new TableLayout(
                separator,
                header,
                units,
                width,
                numbered ? 1 : firstRow,
                counts && width > 1 && width < NARROWEST_NUMBERED_HEADER);
    }

    /** pandas heads unnamed columns with their numbers, after an empty cell for its index. */
    private static boolean countsColumns(Cells first) {
        int index = first.text(0).isEmpty() ? 1 : 0;
        return IntStream.range(index, first.size()).allMatch(i -> first.text(i).equals(String.valueOf(i - index)));
    }

    /** Whether such a row differs from the data below it, where pandas writes 5.0 for five. */
    private static boolean isHeader(Cells first, Cells second) {
        return first.size() >= NARROWEST_NUMBERED_HEADER
                || first.text(0).isEmpty()
                || IntStream.range(0, first.size()).allMatch(i -> second.text(i).matches(".*[.,e].*"));
    }

    /** Whether a comment has the shape of a row of this width: it may be one whose first cell starts with #. */
    static boolean isHashedRow(Cells row, int width) {
        return row.isComment() && row.size() >= width && row.isMostlyNumbers();
    }

    /** Whether, by some separator, at least half of a line's cells are numbers. */
    static boolean looksLikeData(String line) {
        return ",;| "
                .chars()
                .mapToObj(separator -> Cells.of(line, (char) separator))
                .anyMatch(Cells::isMostlyNumbers);
    }

    /** A name without letter case, punctuation or a bracketed unit: "Pos_X [m]" is "posx". */
    static String plainName(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[(\\[][^()\\[\\]]*[)\\]]|[^\\p{L}\\p{N}]", "");
    }

    /** What stands in brackets, without the "in" of "(in mm)" or what follows a comma; or a degree sign. */
    static String unit(String name) {
        int open = Math.max(name.lastIndexOf('('), name.lastIndexOf('['));
        if (open < 0 || open > name.length() - 2) {
            return name.endsWith("°") ? "°" : "";
        }
        return name.substring(open + 1, name.length() - 1)
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("^in +|\\s*[,;].*", "");
    }

    /** Where blanks separate the cells, a unit in brackets still belongs to the name before it. */
    private static Cells names(String line, char separator) {
        String names = line.replaceFirst("(?i)^\\s*#(\\s*(format|columns|fields):)?", "");
        return Cells.of(separator == Cells.BLANKS ? names.replace(" (", "(").replace(" [", "[") : names, separator);
    }

    /** The cells of a row such as "s, mm, mm, deg", known by a length for both x and y; else none. */
    private static List<String> unitRow(String line, char separator) {
        Cells cells = Cells.of(line.replaceFirst("^\\s*#", ""), separator);
        List<String> units = cells.texts().stream()
                .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[()\\[\\]]", ""))
                .toList();
        long lengths = units.stream()
                .filter(unit -> unit.matches("[cmk]?m|\\p{L}*met(er|re)s?|ft|feet|in|inch(es)?|px|pixels?"))
                .count();
        boolean prose = line.contains("#") && units.contains("in");
        return lengths >= NARROWEST && !prose ? units : List.of();
    }

    private static long rank(List<String> names) {
        return names.stream().distinct().count() + (names.contains("x") ? RANK_OF_NAMING_X : 0);
    }

    /** A title may hold numbers too, but it starts with a word, and the table below it is of another width. */
    private static boolean isData(List<Cells> rows, int index) {
        Cells row = rows.get(index);
        if (row.isComment() || row.numbers() < NARROWEST) {
            return false;
        }
        boolean moreNumbersThanWords = 2 * row.numbers() > row.size();
        return moreNumbersThanWords
                || index == rows.size() - 1
                || rows.stream()
                        .skip(index + 1L)
                        .filter(below -> below.size() > 0)
                        .findFirst()
                        .map(below -> below.numbers() >= NARROWEST && 2 * row.numbers() >= below.numbers())
                        .orElse(true);
    }

    /** The separator that yields the most numbers, and among equals the least other text. */
    private static char separator(List<String> lines) {
        char best = ',';
        long bestScore = Long.MIN_VALUE;
        for (char candidate : new char[] {',', ';', '|', Cells.BLANKS}) {
            if (candidate != Cells.BLANKS && lines.stream().allMatch(line -> line.indexOf(candidate) < 0)) {
                continue;
            }
            long score = 0;
            for (String line : lines) {
                Cells cells = Cells.of(line, candidate);
                int numbers = cells.isComment() ? 0 : cells.numbers();
                score += numbers < NARROWEST ? 0 : SCORE_OF_A_NUMBER * numbers - cells.size();
            }
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return best == Cells.BLANKS && hasTabbedText(lines) ? '\t' : best;
    }

    /** Names may hold spaces, so tabs alone separate the cells when every row is tabbed alike. */
    private static boolean hasTabbedText(List<String> lines) {
        boolean tabbed = false;
        for (String line : lines) {
            Cells blanks = Cells.of(line, Cells.BLANKS);
            Cells tabs = Cells.of(line, '\t');
            if (!blanks.isComment() && blanks.numbers() >= NARROWEST && tabs.size() > 1) {
                for (int i = 0; i < tabs.size(); i++) {
                    Cells words = Cells.of(tabs.text(i), Cells.BLANKS);
                    if (words.size() > 1 && words.numbers() == words.size()) {
                        return false;
                    }
                }
            }
            tabbed |= !blanks.isComment() && tabs.size() > 1 && tabs.numbers() < tabs.size() && !line.contains("\t\t");
        }
        return tabbed;
    }
}

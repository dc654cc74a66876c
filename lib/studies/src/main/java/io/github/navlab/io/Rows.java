package io.github.navlab.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A cursor over a table of mostly numbers, as people and spreadsheets save it. Cells are separated by blanks, tabs,
 * commas, semicolons or bars. Titles, a header, {@code #} comments and empty rows are skipped; every other row is
 * handed to the caller, who must use it or refuse it.
 */
public final class Rows implements AutoCloseable {
    private static final String MARKDOWN_FENCE = "```";
    private static final int LOOK_AHEAD_LINES = 1000;
    private static final int LOOK_AHEAD_ROWS = 24;
    private static final int MOST_EXPECTED_ROWS = 2_000_000;
    private static final double HALF_A_DAY = 43_200;

    private final Lines lines;
    private final List<String> head = new ArrayList<>();
    private final int[] headLines = new int[LOOK_AHEAD_LINES];
    private final TableLayout layout;
    private final Cells cells = new Cells();
    private final DecimalMarks marks = new DecimalMarks();
    private final boolean hasFineUnits;
    private int nextInHead;
    private int line;
    private double lastTimeOfDay;
    private int firstWidth;
    private int firstHashed;
    private int hashed;

    private Rows(Lines lines) {
        this.lines = lines;
        for (int rows = 0; rows < LOOK_AHEAD_ROWS && head.size() < LOOK_AHEAD_LINES && lines.next(); ) {
            headLines[head.size()] = (int) lines.number();
            String text = QuotedRows.whole(lines);
            head.add(text);
            rows += !text.startsWith("#") && text.chars().anyMatch(Character::isDigit) ? 1 : 0;
        }
        layout = TableLayout.of(head);
        nextInHead = layout.firstRow();
        hasFineUnits = layout.units().contains("mm");
        if (rowsBySize() > Limits.TABLE_ROWS) {
            // Counting lines takes no memory, and a fraction of the time that reading them would.
            try (Lines all = Lines.open(file())) {
                while (all.next()) {
                    requireWithinLimit(all);
                }
            }
        }
    }

    public static Rows open(Path file) {
        return of(Lines.open(file));
    }

    /** Closing the rows closes the lines. */
    public static Rows of(Lines lines) {
        try {
            return new Rows(lines);
        } catch (RuntimeException e) {
            lines.close();
            throw e;
        }
    }

    /** The column names in lower case, without punctuation or bracketed units; empty if there is no header. */
    public List<String> header() {
        return layout.header();
    }

    /** Each named column's unit in lower case: "mm" for "x [mm]", or from a row of units; else empty. */
    public List<String> units() {
        return layout.units();
    }

    /** A column's name as {@link #header} would give it. */
    public static String plainName(String name) {
        return TableLayout.plainName(name);
    }

    /** What a column's name has in brackets, as {@link #units} would give it. */
    public static String unitOf(String name) {
        return TableLayout.unit(name);
    }

    /** What separates the cells; a space stands for any run of blanks. */
    public char separator() {
        return layout.separator();
    }

    /** A guess at the number of rows, for sizing arrays. */
    public int expectedRows() {
        return (int) Math.min(rowsBySize() + 1, MOST_EXPECTED_ROWS);
    }

    /** The index of the first of these names that the header has, in any letter case or punctuation; else −1. */
    public int column(String... names) {
        for (String name : names) {
            String plain = TableLayout.plainName(name);
            int index = header().indexOf(plain);
            if (index != header().lastIndexOf(plain)) {
                throw new InputException(
                        file(), "two columns are named " + Text.quote(name) + ". Rename or remove one.");
            }
            if (index >= 0) {
                return index;
            }
        }
        return -1;
    }

    /** Moves to the next row; false at the end of the file. */
    public boolean next() {
        do {
            if (nextInHead < head.size()) {
                line = headLines[nextInHead];
                split(head.get(nextInHead++));
            } else if (lines.next()) {
                requireWithinLimit(lines);
                line = (int) lines.number();
                cells.split(lines.buffer, lines.start, lines.end, layout.separator());
                if (cells.endsInQuotes) {
                    split(QuotedRows.whole(lines));
                }
            } else {
                return false;
            }
            if (TableLayout.isHashedRow(cells, layout.width()) && hashed++ == 0) {
                firstHashed = line;
            }
        } while (cells.size() == 0 || cells.isComment() || cells.firstIs(MARKDOWN_FENCE));
        firstWidth = firstWidth == 0 ? cells.width : firstWidth;
        // An empty last column would otherwise take in what a stray separator pushes along.
        if (cells.width > firstWidth
                && cells.size() == header().size()
                && cells.width > cells.size()
                && cells.size() > layout.width()
                && separator() != Cells.BLANKS) {
            throw error("this row has " + cells.width + " cells, and the first " + firstWidth
                    + ". Quote names and numbers that hold the separator.");
        }
        if (cells.firstIs("total")) {
            throw error("this is a spreadsheet's row of totals, not data. Remove it.");
        }
        return true;
    }

    /** The number of cells in this row, not counting empty ones at its end. */
    public int size() {
        return cells.size();
    }

    /** A cell's text; empty past the end of the row. */
    public String text(int column) {
        return cells.text(column);
    }

    /** A cell's finite number, written with a decimal point or comma. */
    public double number(int column) {
        double value = marks.read(cells, column, line);
        if (!Double.isFinite(value)) {
            throw error(
                    text(column).isEmpty()
                            ? name(column) + " is empty. Fill it in or remove the row."
                            : text(column).matches("(?i)[-+]?nan")
                                    ? name(column) + " is NaN, which stands for a missing value. Remove the row."
                                    : name(column) + " holds " + Text.quote(text(column))
                                            + ", which is not a finite number. "
                                            + "Write it without units or thousands separators, or remove the row.");
        }
        if (marks.areMixed()) {
            throw error(marks.whyAmbiguous(text(column)));
        }
        if (hasFineUnits && column < units().size() && units().get(column).equals("mm")) {
            marks.noteFine(text(column));
        }
        return value;
    }

    /**
     * A cell's time in seconds: a number as it stands, a time of day since midnight, or a date and time since 1970, in UTC unless it names an offset.
     */
    public double seconds(int column) {
        if (column >= size() || !cells.contains(column, ':')) {
            return number(column);
        }
        String text = text(column);
        double ofDay = Timestamps.ofDay(text);
        if (Double.isNaN(ofDay)) {
            return Timestamps.seconds(text)
                    .orElseThrow(
                            () -> error(name(column) + " holds " + Text.quote(text) + ", " + Timestamps.whyNot(text)));
        }
        if (ofDay < lastTimeOfDay - HALF_A_DAY) {
            throw error(name(column) + " holds " + Text.quote(text)
                    + ", so the run seems to pass midnight. Add the date, as in 2026-03-01 14:05:09.25.");
        }
        lastTimeOfDay = ofDay;
        return ofDay;
    }

    /** What may have been misread in the rows so far. */
    public List<String> warnings() {
        String name = String.valueOf(file().getFileName());
        List<String> warnings = new ArrayList<>(marks.warnings(name));
        if (layout.doubtfulHeader()) {
            String line = " line " + headLines[0] + ", " + Text.quote(head.get(0));
            warnings.add(
                    name
                            + (layout.firstRow() > 0
                                    ? ": skipped" + line
                                            + ", as the column numbers that pandas writes. If it is data, add a header such as x,y."
                                    : ": read" + line
                                            + ", as data. If it is the column numbers that pandas writes, replace it with a header such as x,y."));
        }
        if (hashed > 0) {
            warnings.add(name + ": skipped " + Text.count(hashed, "row")
                    + " of numbers marked with #, the first on line " + firstHashed
                    + ". If that mark is part of a name, put the name in quotes.");
        }
        return warnings;
    }

    /** The error for a table without a row; {@code advice} is a sentence. */
    public InputException noPoses(String advice) {
        return new InputException(
                file(),
                "no poses found. "
                        + (hashed > 0
                                ? "Every row starts with #, which marks a comment. Remove it, or put such names in quotes."
                                : advice));
    }

    /** This row's line in the file, from 1. */
    public int line() {
        return line;
    }

    public Path file() {
        return lines.file();
    }

    /** An error on this row. */
    public InputException error(String message) {
        return new InputException(file(), line, message);
    }

    @Override
    public void close() {
        lines.close();
    }

    /** A little more than the file holds if all its rows are as long as the first ones. */
    private double rowsBySize() {
        double characters = 1;
        for (String text : head.subList(layout.firstRow(), head.size())) {
            characters += Math.max(text.length(), 2 * cells.size()) + 1;
        }
        return 1.05 * (head.size() - layout.firstRow()) * lines.size / characters;
    }

    private static void requireWithinLimit(Lines lines) {
        if (lines.number() > Limits.TABLE_ROWS) {
            throw lines.error(Text.format("more than the limit of %,d rows. Split the file.", Limits.TABLE_ROWS));
        }
    }

    private void split(String row) {
        cells.split(row.toCharArray(), 0, row.length(), layout.separator());
    }

    private String name(int column) {
        return "column " + (column + 1) + (column < header().size() ? " (" + header().get(column) + ")" : "");
    }
}

package io.github.navlab.io;

import java.util.regex.Pattern;

/** Joins the lines of a row in which a quoted cell holds a line break, as a spreadsheet's notes may. */
final class QuotedRows {
    private static final Pattern LEFT_OPEN = Pattern.compile("(?:^|[,;|\\s])\"(?:[^\"]|\"\")*+$");

    private QuotedRows() {}

    /** The row that starts on the current line, with a space for each break. */
    static String whole(Lines lines) {
        long first = lines.number();
        StringBuilder row = new StringBuilder(lines.text());
        boolean open = hasOddQuotes(lines.text())
                && row.charAt(0) != '#'
                && LEFT_OPEN.matcher(row).find();
        for (; open && row.length() <= Limits.ROW_CHARACTERS; open = !hasOddQuotes(lines.text())) {
            // A stray quote must not swallow the rows below it.
            if (!lines.next() || TableLayout.looksLikeData(lines.text().split("\"", 2)[0])) {
                throw new InputException(
                        lines.file(), first, "a quote opens here and is not closed in this row. Close or remove it.");
            }
            row.append(' ').append(lines.text());
        }
        if (row.length() > Limits.ROW_CHARACTERS) {
            throw new InputException(
                    lines.file(),
                    first,
                    Text.format(
                            "this row is longer than the limit of %,d characters. Check that it is the right file.",
                            Limits.ROW_CHARACTERS));
        }
        return row.toString();
    }

    private static boolean hasOddQuotes(String line) {
        return (line.length() - line.replace("\"", "").length()) % 2 == 1;
    }
}

package io.github.navlab.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Builds the text of a result: its finding, then sentences and aligned rows. The command line and JShell print this
 * text, and notebooks and reports set the same text as HTML, so a result is worded once.
 */
public final class Summary {
    /** Starts each row and parts its cells. No cell holds it, so the layout can be read back. */
    public static final String GAP = "  ";

    private final StringBuilder text;
    private final List<List<String>> rows = new ArrayList<>();

    /** Starts with the finding: one sentence that answers the user's question. */
    public Summary(String finding) {
        text = new StringBuilder(Text.oneLine(finding).strip());
    }

    /** Adds a row; consecutive rows form one table. Doubles are written with up to six significant digits. */
    public Summary row(Object... cells) {
        rows.add(Arrays.stream(cells).map(Summary::cell).toList());
        return this;
    }

    /** Adds a sentence, which also ends the table before it. */
    public Summary line(String sentence) {
        endTable();
        text.append('\n').append(Text.oneLine(sentence).strip());
        return this;
    }

    public Summary lines(Iterable<String> sentences) {
        sentences.forEach(this::line);
        return this;
    }

    @Override
    public String toString() {
        endTable();
        return text.toString();
    }

    private static String cell(Object value) {
        String cell = value instanceof Double number ? Text.number(number) : Text.oneLine(value.toString());
        return cell.isBlank() ? "-" : cell.strip().replaceAll(" +", " ");
    }

    private void endTable() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size() - 1; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : rows) {
            text.append('\n');
            for (int i = 0; i < row.size(); i++) {
                text.append(GAP).append(row.get(i));
                text.append(
                        " ".repeat(i < row.size() - 1 ? widths[i] - row.get(i).length() : 0));
            }
        }
        rows.clear();
    }
}

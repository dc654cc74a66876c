package io.github.navlab.io;

import java.util.List;
import java.util.regex.Pattern;

/** Watches how a table's numbers are written, since 1,234 and 1.234 each have two readings. */
final class DecimalMarks {
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern BELOW_A_THOUSAND = Pattern.compile("[-+]?\\d{1,3}");

    /** The first line with each mark; 0 for none yet. */
    private int point, comma;

    private String grouped = "";
    private boolean whole;
    private boolean ungrouped;

    /** A cell's number, with a decimal point or a decimal comma, or NaN. It notes which mark the line uses. */
    double read(Cells cells, int column, int line) {
        double value = cells.plainNumber(column);
        if (Double.isNaN(value)) {
            value = cells.typedNumber(column);
            if (comma == 0 && Double.isFinite(value) && cells.contains(column, ',')) {
                comma = line;
            }
        } else if (point == 0 && cells.contains(column, '.')) {
            point = line;
        }
        return value;
    }

    boolean areMixed() {
        return comma > 0 && point > 0;
    }

    /** The error's text, for the number that {@link #areMixed mixed} the marks. */
    String whyAmbiguous(String number) {
        return "numbers have a comma on line " + comma + " and a point on line " + point + ", so " + Text.quote(number)
                + " is ambiguous. Use one decimal mark and no thousands separators.";
    }

    /** Takes a number in a unit as small as a millimetre, which people write whole and by thousands. */
    void noteFine(String number) {
        if (ungrouped) {
            return;
        }
        if (GROUPED.matcher(number).matches()) {
            grouped = number;
        } else {
            whole = true;
            ungrouped = !BELOW_A_THOUSAND.matcher(number).matches();
        }
    }

    List<String> warnings(String file) {
        return grouped.isEmpty() || !whole || ungrouped
                ? List.of()
                : List.of(file + ": numbers such as " + Text.quote(grouped)
                        + " were read as decimals. If that mark separates thousands, save the file without it.");
    }
}

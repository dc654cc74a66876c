package io.github.navlab.io;

import java.util.List;
import java.util.regex.Pattern;

/** Watches how a table's numbers are written, since 1,234 and 1.234 each have two readings. */
final class DecimalMarks {
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern BELOW_A_THOUSAND = Pattern.compile("[-+]?\\d{1,3}");

    /** The first line with each mark; 0 for none yet. */
    int point, comma;

    private String grouped = "";
    private boolean whole;
    private boolean ungrouped;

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
                        + " were read as decimals. If that mark parts thousands, save the file without it.");
    }
}

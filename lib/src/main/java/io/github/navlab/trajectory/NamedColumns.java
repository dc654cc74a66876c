package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Rows;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds a table's pose columns by their names, and their units from a name's ending or its brackets. */
final class NamedColumns {
    /** A column, or index −1 for none. Its numbers divided by {@code perUnit} are seconds, metres or radians. */
    record Column(int index, double perUnit) {
        static final Column ABSENT = new Column(-1, 1);

        boolean present() {
            return index >= 0;
        }
    }

    private static final double DEGREES = 180 / Math.PI;
    private static final Map<String, Double> TIMES =
            Map.of("s", 1.0, "sec", 1.0, "secs", 1.0, "seconds", 1.0, "ms", 1e3, "us", 1e6, "µs", 1e6, "ns", 1e9);
    private static final Map<String, Double> LENGTHS =
            Map.of("m", 1.0, "meters", 1.0, "metres", 1.0, "cm", 100.0, "mm", 1000.0, "km", 0.001);
    private static final Map<String, Double> ANGLES =
            Map.of("rad", 1.0, "radians", 1.0, "deg", DEGREES, "degrees", DEGREES, "°", DEGREES);

    private final Rows rows;

    NamedColumns(Rows rows) {
        this.rows = rows;
    }

    Column time() {
        return find(
                TIMES, "*headerstamp", "timestamp", "stamp", "time", "t", "ts", "seconds", "datetime", "timestamps");
    }

    /** ROS 2 splits a stamp into these whole seconds and {@link #nanoseconds}. */
    Column wholeSeconds() {
        return find(Map.of(), "sec", "secs", "*stampsec", "*stampsecs");
    }

    Column nanoseconds() {
        return find(Map.of(), "nanosec", "nsec", "nsecs", "*stampnanosec", "*stampnsecs");
    }

    Column position(String axis) {
        return find(
                LENGTHS,
                axis,
                "t" + axis,
                "p" + axis,
                "pos" + axis,
                "pose" + axis,
                axis + "pos",
                "prsr" + axis,
                "*position" + axis,
                "*translation" + axis);
    }

    Column quaternion(String part) {
        return find(
                Map.of(),
                "q" + part,
                "quat" + part,
                "qrs" + part,
                "ori" + part,
                "*quaternion" + part,
                "*orientation" + part,
                "*rotation" + part);
    }

    Column angle(String... names) {
        return find(ANGLES, names);
    }

    /** The first of the names that the header has; a star stands for a prefix, as in ROS's exports. */
    private Column find(Map<String, Double> units, String... names) {
        List<String> header = rows.header();
        for (String name : names) {
            boolean anyPrefix = name.startsWith("*");
            List<Column> found = new ArrayList<>();
            for (int i = 0; i < header.size(); i++) {
                String stem = anyPrefix ? name.substring(1) : name;
                int start = anyPrefix ? header.get(i).lastIndexOf(stem) : 0;
                if (header.get(i).startsWith(stem, start)) {
                    String ending = header.get(i).substring(start + stem.length());
                    if (ending.isEmpty() || units.containsKey(ending)) {
                        found.add(new Column(i, perUnit(units, ending.isEmpty() ? rows.unit(i) : ending, i)));
                    }
                }
            }
            if (found.size() > 1) {
                throw new InputException(
                        rows.file(),
                        Text.format(
                                "columns %d and %d could both be %s. Rename or remove one.",
                                found.get(0).index + 1, found.get(1).index + 1, Text.quote(name.replace("*", ""))));
            }
            if (!found.isEmpty()) {
                return found.get(0);
            }
        }
        return Column.ABSENT;
    }

    private double perUnit(Map<String, Double> units, String unit, int index) {
        if (List.of("ft", "feet", "in", "px", "min", "h").contains(unit)) {
            throw new InputException(
                    rows.file(),
                    "column " + (index + 1) + " is in " + Text.quote(unit) + ". Convert it to metres or seconds.");
        }
        return units.getOrDefault(unit, 1.0);
    }
}

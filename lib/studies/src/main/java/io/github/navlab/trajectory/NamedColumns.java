package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds a table's columns by their names, and their units from a name's ending or its brackets.
 *
 * @hidden
 */
public final class NamedColumns {
    /** A column, or index −1 for none. Its numbers divided by {@code perUnit} are seconds, metres or radians. */
    public record Column(int index, double perUnit) {
        static final Column ABSENT = new Column(-1, 1);

        public boolean present() {
            return index >= 0;
        }

        double of(double[][] table, int row) {
            return present() ? table[index][row] / perUnit : 0;
        }
    }

    private static final String[] TIME_NAMES =
            "*headerstamp timestamp stamp time t ts seconds datetime simtime rostime unixtime elapsedtime elapsed"
                    .split(" ", -1);
    private static final double DEGREES = 180 / Math.PI;
    private static final Map<String, Double> TIMES = spellings(Map.of(
            "s sec second", 1.0,
            "ms msec milli millisec millisecond", 1e3,
            "us µs μs usec micro microsec microsecond", 1e6,
            "ns nsec nano nanosec nanosecond", 1e9));
    private static final Map<String, Double> LENGTHS = spellings(Map.of(
            "m meter metre", 1.0,
            "cm centimeter centimetre", 100.0,
            "mm millimeter millimetre", 1000.0,
            "km kilometer kilometre", 0.001));
    private static final Map<String, Double> ANGLES =
            spellings(Map.of("rad radian", 1.0, "° º deg degree grad", DEGREES));
    private static final List<String> IMPERIAL = List.of("ft", "feet", "inch", "inches");
    private static final Pattern OTHER_UNIT = Pattern.compile(
            "ft|foot|feet|in|inch(es)?|px|pixels?|cells?|[dµμun]m|yd|yards?|mi|miles?|gon|ticks?|min(ute)?s?|h|hours?|days?|mrad");

    /** Seconds; with {@link #nanoseconds}, the whole ones of a ROS stamp. */
    public final Column time;

    public final Column nanoseconds;

    final String source;
    private final List<String> header;
    private final List<String> units;

    public NamedColumns(String source, List<String> header, List<String> units) {
        this.source = source;
        this.header = header;
        this.units = units;
        Column whole = find(Map.of(), "sec", "secs", "*stampsec", "*stampsecs", "timesec", "tsec");
        Column nanos = find(
                Map.of(),
                "nanosec",
                "nsec",
                "nsecs",
                "*stampnanosec",
                "*stampnsec",
                "*stampnsecs",
                "timenanosec",
                "timensec",
                "tnanosec",
                "tnsec");
        nanoseconds = whole.present() && nanos.present() ? new Column(nanos.index, 1e9) : Column.ABSENT;
        Column stamp = nanoseconds.present() ? whole : find(TIMES, TIME_NAMES);
        // rostopic echo -p writes nanoseconds, however few a simulation's clock has counted.
        boolean rostopic = header.size() > 2 && header.stream().skip(1).allMatch(name -> name.startsWith("field"));
        time = !stamp.present()
                ? whole
                : rostopic && stamp.perUnit == 1 && !nanoseconds.present() ? new Column(stamp.index, 1e9) : stamp;
    }

    /** The column that tells one robot or frame from another; absent in the table of one body. */
    Column body() {
        int index = IntStream.range(0, header.size())
                .filter(i -> header.get(i).endsWith("childframeid")
                        || List.of("robot", "robotname", "robotid").contains(header.get(i)))
                .findFirst()
                .orElse(-1);
        return new Column(index, 1);
    }

    public Column yaw() {
        return find(ANGLES, "yaw", "theta", "heading", "fieldtheta", "*orientationyaw", "*locationyaw");
    }

    public Column position(String axis) {
        return find(
                LENGTHS,
                axis,
                "t" + axis,
                "p" + axis,
                "pos" + axis,
                "pose" + axis,
                axis + "pos",
                axis + "position",
                "prsr" + axis,
                "*position" + axis,
                "*translation" + axis,
                "*location" + axis,
                "field" + axis,
                "odom" + axis,
                "robot" + axis);
    }

    /** The z of a position, which a table may also call a height. */
    Column height() {
        Column z = position("z");
        return z.present() ? z : find(LENGTHS, "*altitude", "alt", "gpsalt", "height", "elevation");
    }

    /** An angle that is in radians unless it names a unit. */
    Column angle(String... names) {
        return find(ANGLES, names);
    }

    /** A latitude or longitude, whose numbers divided by {@code perUnit} are degrees: they are unless it names radians. */
    Column degrees(String... names) {
        Column found = find(ANGLES, names);
        return new Column(found.index, found.present() && statesRadians(found) ? 1 / DEGREES : 1);
    }

    boolean statesRadians(Column angle) {
        return (header.get(angle.index) + units.get(angle.index)).contains("rad");
    }

    /** A column without a unit. */
    Column plain(String... names) {
        return find(Map.of(), names);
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

    /** The first of the names that the header has; a star stands for a prefix, as in ROS's exports. */
    private Column find(Map<String, Double> known, String... names) {
        for (String name : names) {
            String stem = name.replace("*", "");
            Column found = Column.ABSENT;
            for (int i = 0; i < header.size(); i++) {
                int start = name.startsWith("*") ? header.get(i).lastIndexOf(stem) : 0;
                String ending =
                        header.get(i).startsWith(stem, start) ? header.get(i).substring(start + stem.length()) : "?";
                // As in "x in mm".
                ending = ending.startsWith("in") && known.containsKey(ending.substring(2))
                        ? ending.substring(2)
                        : ending;
                if (ending.isEmpty()
                        || known.containsKey(ending)
                        || (known.containsKey("m") && IMPERIAL.contains(ending))) {
                    if (found.present()) {
                        throw new InputException(Text.format(
                                "%s: columns %d and %d could both be %s. Rename one, or name the columns with readColumns.",
                                source, found.index + 1, i + 1, Text.quote(stem)));
                    }
                    found = new Column(i, perUnit(known, ending.isEmpty() ? units.get(i) : ending, i));
                }
            }
            if (found.present()) {
                return found;
            }
        }
        return Column.ABSENT;
    }

    /** Each of the words that spell a unit, and the plurals of the longer ones. */
    private static Map<String, Double> spellings(Map<String, Double> units) {
        Map<String, Double> all = new HashMap<>();
        for (Map.Entry<String, Double> unit : units.entrySet()) {
            for (String word : unit.getKey().split(" ", -1)) {
                all.put(word, unit.getValue());
                all.put(word.length() > 2 ? word + "s" : word, unit.getValue());
            }
        }
        return all;
    }

    private double perUnit(Map<String, Double> known, String unit, int index) {
        if (OTHER_UNIT.matcher(unit).matches()) {
            throw new InputException(source + ": column " + (index + 1) + " is in " + Text.quote(unit)
                    + ". Convert it to metres, radians or seconds.");
        }
        return known.getOrDefault(unit, 1.0);
    }
}

package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.io.Text;
import java.util.OptionalInt;

/** How an answer quotes a parameter. */
final class SettingText {
    private SettingText() {}

    /** "a.b is 2.5 (line 12)", or "a.b is 2.5 (the default)". */
    static String stated(CostmapSettings settings, String key) {
        OptionalInt line = settings.line(key);
        String origin = settings.isDefault(key) ? " (the default)" : "";
        return key + " is " + shown(settings.get(key))
                + (line.isPresent() ? " (line " + line.getAsInt() + ")" : origin);
    }

    static String stated(Block block, String name) {
        return stated(block.costmap(), block.key(name));
    }

    /** A value as a parameter file must spell it: ROS refuses 5 for 5.0. */
    static String shown(Object value) {
        String text = value instanceof Double number ? Text.given(number) : value.toString();
        return text.isEmpty() ? "\"\"" : value instanceof Double && text.matches("-?\\d+") ? text + ".0" : text;
    }
}

package io.github.navlab.costmap;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Which values a key of {@link CostmapSettings} takes. */
final class SettingValues {
    private SettingValues() {}

    /** The value in the type of the key's {@code old} value. */
    static Object converted(String key, Object value, Object old) {
        if (value instanceof Number number) {
            if (old instanceof Double && !Double.isNaN(number.doubleValue())) {
                return number.doubleValue();
            }
            if (old instanceof Integer && number.doubleValue() == number.intValue()) {
                return number.intValue();
            }
        } else if (value.getClass() == old.getClass()) {
            return value;
        }
        throw new InputException(key + " must be " + typeName(old) + ", not " + Text.quote(value.toString()) + ".");
    }

    static String typeName(Object value) {
        if (value instanceof Number) {
            return value instanceof Double ? "a number" : "a whole number";
        }
        return value instanceof Boolean ? "true or false" : "a string";
    }

    /** The values of one STVL that it takes without a word, although they are none of its choices. */
    static Stream<String> unknownChoices(Block layer) {
        List<String> warnings = new ArrayList<>();
        // STVL's own examples spell the persistent model as -1.
        int model = layer.integer("decay_model");
        if (model < -1 || model > 2) {
            warnings.add(layer.key("decay_model") + " is " + model
                    + ", so STVL keeps every mark for ever. Use 0 (linear), 1 (exponential) or 2 (persistent).");
        }
        for (Block source : layer.sources()) {
            String filter = source.text("filter");
            if (Stream.of(CloudFilter.values())
                    .noneMatch(known -> known.spelling().equals(filter))) {
                warnings.add(source.key("filter") + " is " + Text.quote(filter)
                        + ", so STVL ignores the height limits. Use passthrough, voxel or none.");
            }
        }
        return warnings.stream();
    }
}

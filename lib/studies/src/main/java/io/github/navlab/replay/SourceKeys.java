package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.decay.MarkingZone;
import io.github.navlab.io.Text;
import java.util.List;
import java.util.OptionalInt;

/** The parameters of one observation source, and of its layer. */
record SourceKeys(CostmapSettings settings, String layer, String name) {
    /** The enabled sources of the enabled layers. */
    static List<SourceKeys> all(CostmapSettings settings) {
        return settings.layers().stream()
                .filter(layer -> settings.kind(layer).isSensorLayer() && settings.flag(layer + ".enabled"))
                .flatMap(layer -> settings.sources(layer).stream().map(name -> new SourceKeys(settings, layer, name)))
                .filter(source -> source.kind() != LayerKind.STVL || source.flag("enabled"))
                .toList();
    }

    /** "a.b is 2.5 (line 12)", or "a.b is 2.5 (the default)". */
    static String stated(CostmapSettings settings, String key) {
        OptionalInt line = settings.line(key);
        String origin = settings.isDefault(key) ? " (the default)" : "";
        return key + " is " + shown(settings.get(key))
                + (line.isPresent() ? " (line " + line.getAsInt() + ")" : origin);
    }

    /** A value as a parameter file must spell it: ROS refuses 5 for 5.0. */
    static String shown(Object value) {
        String text = value instanceof Double number ? Text.given(number) : value.toString();
        return value instanceof Double && text.matches("-?\\d+") ? text + ".0" : text;
    }

    LayerKind kind() {
        return settings.kind(layer);
    }

    String key(String parameter) {
        return layer + "." + name + "." + parameter;
    }

    String layerKey(String parameter) {
        return layer + "." + parameter;
    }

    double number(String parameter) {
        return settings.number(key(parameter));
    }

    double layerNumber(String parameter) {
        return settings.number(layerKey(parameter));
    }

    boolean flag(String parameter) {
        return settings.flag(key(parameter));
    }

    String stated(String parameter) {
        return stated(settings, key(parameter));
    }

    String topic() {
        return settings.text(key("topic"));
    }

    boolean takesScans() {
        return settings.text(key("data_type")).equals("LaserScan");
    }

    /** The name of the parameter for the greatest range at which it marks. */
    String markingRange() {
        return kind() == LayerKind.STVL ? "obstacle_range" : "obstacle_max_range";
    }

    /** The height of a VoxelLayer's top, in metres. */
    double gridTop() {
        return MarkingZone.gridTop(new Block(settings, layer));
    }
}

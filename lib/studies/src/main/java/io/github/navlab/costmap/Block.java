package io.github.navlab.costmap;

import io.github.navlab.io.Limits;
import java.util.List;

/** The settings below one layer or source, whose dotted name is {@code path}. */
record Block(CostmapSettings costmap, String path) {
    String key(String name) {
        return path + "." + name;
    }

    double number(String name) {
        return costmap.number(key(name));
    }

    double positive(String name) {
        return Limits.positive(number(name), key(name));
    }

    int integer(String name) {
        return (int) number(name);
    }

    boolean flag(String name) {
        return costmap.flag(key(name));
    }

    String text(String name) {
        return costmap.text(key(name));
    }

    /** The sources that this layer names. */
    List<Block> sources() {
        return costmap.sources(path).stream()
                .map(name -> new Block(costmap, key(name)))
                .toList();
    }
}

package io.github.navlab.maps;

/** How the greys of a map's image stand for occupancy: the {@code mode} key of its YAML. */
public enum MapMode {
    /** Light is free, dark is occupied, and all between the two thresholds is unknown. */
    TRINARY,
    /** Greys between the thresholds run evenly from 0 to 100. Only transparency is unknown. */
    SCALE,
    /** The grey is the occupancy itself. Anything above 100 is unknown. */
    RAW
}

package io.github.navlab.maps;

/** The kind of image written beside a map's YAML. */
public enum MapImageFormat {
    /** Uncompressed, and without transparency, so it cannot hold unknown cells in {@link MapMode#SCALE}. */
    PGM,
    PNG
}

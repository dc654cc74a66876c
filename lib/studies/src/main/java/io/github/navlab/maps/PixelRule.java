package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
import static io.github.navlab.nav2.ReleaseDifference.ALPHA_IS_AVERAGED;
import static io.github.navlab.nav2.ReleaseDifference.COLOUR_BY_LUMA;
import static io.github.navlab.nav2.ReleaseDifference.THRESHOLDS_ARE_STRICT;

import io.github.navlab.nav2.Nav2Release;
import org.jspecify.annotations.Nullable;

/** How one release of map_server turns a pixel into an occupancy. */
record PixelRule(
        MapMode mode,
        boolean negate,
        double free,
        double occupied,
        @Nullable Nav2Release release) {
    static final int WHITE = 255;

    /** The alpha of every pixel in an image without that channel. */
    static final int NO_ALPHA = -1;

    PixelRule withRelease(Nav2Release other) {
        return new PixelRule(mode, negate, free, occupied, other);
    }

    /** The channels run from 0 to {@code white}, which is also an opaque alpha. */
    int occupancy(int red, int green, int blue, int alpha, int white) {
        double grey = (double) WHITE * (red + green + blue) / (3 * white);
        if (COLOUR_BY_LUMA.holdsIn(release) && (red != green || red != blue)) {
            // GraphicsMagick's conversion: the weights of Rec. 601.
            grey = Math.rint(WHITE * (0.299 * red + 0.587 * green + 0.114 * blue) / white);
        }
        if (mode == MapMode.RAW) {
            return Math.round(grey) > OCCUPIED ? UNKNOWN : (int) Math.round(grey);
        }
        if (alpha != NO_ALPHA && mode == MapMode.TRINARY && ALPHA_IS_AVERAGED.holdsIn(release)) {
            grey = (double) WHITE * (red + green + blue + alpha) / (4 * white);
        } else if (alpha != NO_ALPHA && alpha < white) {
            return UNKNOWN;
        }
        return ofDarkness(negate ? grey / WHITE : 1 - grey / WHITE);
    }

    private int ofDarkness(double darkness) {
        boolean strict = THRESHOLDS_ARE_STRICT.holdsIn(release);
        if (strict ? darkness > occupied : darkness >= occupied && darkness > free) {
            return OCCUPIED;
        }
        if (strict ? darkness < free : darkness <= free) {
            return FREE;
        }
        return mode == MapMode.TRINARY ? UNKNOWN : (int) Math.round(OCCUPIED * (darkness - free) / (occupied - free));
    }
}

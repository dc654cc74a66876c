package io.github.navlab.view;

import java.awt.Color;
import java.util.List;

/** The one palette of all charts: Okabe and Ito's colours for categories, and a viridis ramp for amounts. */
final class Palette {
    static final Color BLUE = new Color(0x0072B2);
    static final Color ORANGE = new Color(0xE69F00);
    static final Color GREEN = new Color(0x009E73);
    static final Color RED = new Color(0xD55E00);
    static final Color PURPLE = new Color(0xCC79A7);
    static final Color SKY = new Color(0x56B4E9);
    static final Color YELLOW = new Color(0xF0E442);
    static final Color INK = new Color(0x222222);
    static final Color GREY = new Color(0x999999);
    static final Color GRID = new Color(0xE8E8E8);

    static final List<Color> CATEGORIES = List.of(BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, YELLOW);
    static final List<Color> RAMP = List.of(
            new Color(0x440154), new Color(0x3B528B), new Color(0x21918C), new Color(0x5EC962), new Color(0xE8D418));

    private Palette() {}

    /** The colour, made translucent for areas that overlap. */
    static Color wash(Color colour) {
        return new Color(
                colour.getRed(), colour.getGreen(), colour.getBlue(), colour.getAlpha() < 255 ? colour.getAlpha() : 70);
    }
}

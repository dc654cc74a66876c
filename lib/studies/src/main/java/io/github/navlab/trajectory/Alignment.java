package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How an estimate is moved onto its reference before errors are measured. */
public enum Alignment {
    /** None: for localisation in a map, where the frame is part of what is judged. */
    NONE("not aligned"),
    /** The least-squares rotation and translation; evo's {@code -a}. */
    RIGID("with SE(3) Umeyama alignment"),
    /** Rotation, translation and scale, for monocular systems; evo's {@code -as}. */
    SIMILARITY("with Sim(3) Umeyama alignment"),
    /** Only the scale of {@link #SIMILARITY}, about the world's origin; evo's {@code -s}. */
    SCALE("scale corrected"),
    /** Puts the first matched pose on the reference's; evo's {@code --align_origin}. */
    ORIGIN("with origin alignment"),
    /** {@link #SCALE}, then {@link #ORIGIN}. */
    SCALE_AND_ORIGIN("scale corrected, with origin alignment"),
    /** A turn about z and a translation, for visual-inertial systems, which observe roll and pitch. */
    YAW("with yaw-only alignment");

    private final String description;

    Alignment(String description) {
        this.description = description;
    }

    /** The alignment with this name, in any letter case, such as "rigid". */
    public static Alignment named(String name) {
        List<String> names = Arrays.stream(values())
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = names.indexOf(name.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new InputException(Text.quote(name) + " is no alignment. " + Text.choices(name, names, "alignments"));
        }
        return values()[index];
    }

    /** In evo's words, such as "with SE(3) Umeyama alignment". */
    public String description() {
        return description;
    }

    boolean scales() {
        return this == SIMILARITY || this == SCALE || this == SCALE_AND_ORIGIN;
    }
}

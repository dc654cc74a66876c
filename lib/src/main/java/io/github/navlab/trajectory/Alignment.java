package io.github.navlab.trajectory;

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

    /** In evo's words, such as "with SE(3) Umeyama alignment". */
    public String description() {
        return description;
    }

    boolean scales() {
        return this == SIMILARITY || this == SCALE || this == SCALE_AND_ORIGIN;
    }
}

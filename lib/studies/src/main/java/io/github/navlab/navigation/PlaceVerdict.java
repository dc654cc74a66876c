package io.github.navlab.navigation;

/** What a {@link MapValidation} finds of a dock or goal. Where several faults apply, it is the first listed here. */
public enum PlaceVerdict {
    OK("free and reachable"),
    OUTSIDE_MAP("outside the map"),
    OCCUPIED("on an occupied cell"),
    UNKNOWN("on an unknown cell"),
    KEEP_OUT("in a keep-out zone"),
    /** The cell itself is free, but the footprint there, at the place's yaw, is not. */
    TOO_CLOSE("too close to an obstacle for the footprint"),
    UNREACHABLE("free, but not reachable");

    final String meaning;

    PlaceVerdict(String meaning) {
        this.meaning = meaning;
    }
}

package io.github.navlab.trajectory;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;

/** Numbers and places as this package's sentences give them. */
final class Wording {
    private Wording() {}

    /** "(1.5, -2.125, 0)", to the millimetre. */
    static String position(Vector3 p) {
        return "(" + Text.coordinate(p.x()) + ", " + Text.coordinate(p.y()) + ", " + Text.coordinate(p.z()) + ")";
    }
}

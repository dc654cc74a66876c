package io.github.navlab.nav2;

import java.util.Locale;

/** A release of Nav2, oldest first. The manual's page on {@code lint} lists how they differ. */
public enum Nav2Release {
    HUMBLE,
    JAZZY,
    KILTED,
    LYRICAL;

    /** The name as a sentence has it, such as "Humble". */
    public String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}

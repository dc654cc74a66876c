package io.github.navlab.cli;

import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.nav2.Nav2Release;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --release}, for the commands whose answer depends on the release of Nav2. */
final class ReleaseFlag {
    /** For {@link Analysis#flags}. */
    static final Map<String, String> NAMES = Map.of("withRelease", "--release", "OccupancyMap.read", "--release");

    @Option(
            names = "--release",
            order = 900,
            paramLabel = "NAME",
            description = "Your release of Nav2: humble, jazzy, kilted or lyrical.")
    @Nullable
    Nav2Release release;

    /** A parameter file, as the given release reads it. */
    Nav2Parameters parameters(Path file) {
        Nav2Parameters parameters = Nav2Parameters.read(file);
        return release == null ? parameters : parameters.withRelease(release);
    }
}

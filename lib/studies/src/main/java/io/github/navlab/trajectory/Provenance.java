package io.github.navlab.trajectory;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a trajectory came from. Every trajectory that is derived from it keeps this.
 *
 * @param origin the place on Earth of the position (0, 0, 0), if the poses were GNSS fixes
 * @param conventions those of a {@link MatchOptions} that have been converted already
 * @param mixesRuns whether the source went through the same times more than once
 */
record Provenance(
        String name,
        List<Path> inputs,
        List<String> warnings,
        @Nullable GeodeticPoint origin,
        List<PoseConvention> conventions,
        boolean mixesRuns) {
    Provenance {
        inputs = List.copyOf(inputs);
        warnings = List.copyOf(warnings);
        conventions = List.copyOf(conventions);
    }

    Provenance(String name, List<Path> inputs) {
        this(name, inputs, List.of(), null, List.of(), false);
    }

    Provenance named(String newName) {
        return new Provenance(newName, inputs, warnings, origin, conventions, mixesRuns);
    }

    Provenance warned(List<String> more) {
        List<String> all = new ArrayList<>(warnings);
        all.addAll(more);
        return new Provenance(name, inputs, all, origin, conventions, mixesRuns);
    }

    Provenance about(GeodeticPoint newOrigin) {
        return new Provenance(name, inputs, warnings, newOrigin, conventions, mixesRuns);
    }

    Provenance converted(PoseConvention convention) {
        List<PoseConvention> all = new ArrayList<>(conventions);
        all.add(convention);
        return new Provenance(name, inputs, warnings, origin, all, mixesRuns);
    }

    /** The inputs of both, each once. */
    List<Path> inputsWith(Provenance other) {
        Set<Path> files = new LinkedHashSet<>(inputs);
        files.addAll(other.inputs);
        return List.copyOf(files);
    }

    Provenance ofMixedRuns() {
        return new Provenance(name, inputs, warnings, origin, conventions, true);
    }
}

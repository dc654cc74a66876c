package io.github.navlab.trajectory;

import java.nio.file.Path;
import java.util.List;

/** Where a trajectory came from. Every trajectory that is derived from it keeps this. */
record Provenance(String name, List<Path> inputs, List<String> warnings) {
    Provenance {
        inputs = List.copyOf(inputs);
        warnings = List.copyOf(warnings);
    }

    Provenance named(String newName) {
        return new Provenance(newName, inputs, warnings);
    }
}

package io.github.navlab.notebook;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The checkout or unpacked archive that this library runs from, found from where its classes lie. */
final class Home {
    private Home() {}

    static Path file(String folder, String name, String plural) {
        if (!names(folder).contains(name)) {
            throw new InputException(Text.quote(name) + " is not among navlab's " + plural + ". "
                    + Text.choices(name, names(folder), plural));
        }
        return root().resolve(folder).resolve(name);
    }

    static List<String> names(String folder) {
        File[] files = root().resolve(folder).toFile().listFiles();
        return files == null
                ? List.of()
                : Arrays.stream(files).map(File::getName).sorted().toList();
    }

    private static Path root() {
        try {
            Path place = Path.of(Home.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            for (; place != null; place = place.getParent()) {
                if (Files.exists(place.resolve("bin/imports.jsh"))) {
                    return place;
                }
            }
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
        throw new InputException(
                "Samples and exercises come with navlab's checkout and archive, not with the jar alone. Name a file of your own.");
    }
}

package io.github.navlab.notebook;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The checkout or unpacked archive that this library runs from, found from where its classes lie. */
final class Home {
    private Home() {}

    static Path sample(String name) {
        Path data = folder("data")
                .orElseThrow(
                        () -> new InputException(
                                "The samples come with navlab's checkout and archive, not with the jar alone. Name a file of your own."));
        List<String> names = children(data).map(File::getName).toList();
        if (!names.contains(name)) {
            throw new InputException(
                    Text.quote(name) + " is not among navlab's samples. For a file of your own, write its"
                            + " path in quotes, without sample(...). " + Text.choices(name, names, "samples"));
        }
        return data.resolve(name);
    }

    /** The source folders of the library's modules. The archive holds them at the same places as the checkout. */
    static List<Path> sources() {
        return folder("lib").stream()
                .flatMap(Home::children)
                .map(module -> module.toPath().resolve("src/main/java"))
                .filter(Files::isDirectory)
                .toList();
    }

    /** Empty where the jar runs alone. */
    static Optional<Path> folder(String name) {
        try {
            Path classes = Path.of(Home.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Stream.iterate(classes, Objects::nonNull, Path::getParent)
                    .filter(place -> Files.exists(place.resolve("bin/imports.jsh")))
                    .findFirst()
                    .map(root -> root.resolve(name));
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** In the order of their names; none if the folder is missing. */
    static Stream<File> children(Path folder) {
        File[] files = folder.toFile().listFiles();
        return files == null ? Stream.empty() : Stream.of(files).sorted();
    }
}

package io.github.navlab;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that tests read. */
public final class Fixtures {
    /** The checkout; Maven runs the tests in a module's folder under {@code lib}. */
    public static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

    private Fixtures() {}

    /** A file of the reference material beside the checkout. Without that material, the calling test is skipped. */
    public static Path reference(String name) {
        return shared("reference", name);
    }

    /** An input on which an earlier release answered badly. Without those inputs, the calling test is skipped. */
    public static Path hardCase(String name) {
        return shared("cases", name);
    }

    private static Path shared(String kind, String name) {
        Path folder = ROOT.resolveSibling("shared").resolve(kind);
        assumeTrue(Files.isDirectory(folder), "the reference material is not beside the checkout");
        return folder.resolve(name);
    }

    /** A file of {@code data/}. */
    public static Path data(String name) {
        return ROOT.resolve("data").resolve(name);
    }

    public static JsonNode json(Path file) {
        try {
            return new ObjectMapper().readTree(file.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path folder, String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

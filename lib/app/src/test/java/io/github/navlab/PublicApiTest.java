package io.github.navlab;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What users are promised is documented, and leans on nothing internal. */
class PublicApiTest {
    private static final Pattern UNDOCUMENTED =
            Pattern.compile("(?<!\\*/)\\n *public (static |final |abstract |sealed )*(class|interface|enum|record) ");
    private static final Pattern INTERNAL_IN_SIGNATURE =
            Pattern.compile("(?m)^ *public [^={;]*\\b(Yaml|Rows|Lines|Progress)[ >,][^={;]*[{;]");

    @Test
    void everyPublicTypeHasJavadocAndNoInternalTypeInItsSignatures() throws IOException {
        List<String> faults = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Fixtures.ROOT.resolve("lib"))) {
            for (Path file : files.filter(path -> path.toString().contains("src/main/java"))
                    .filter(Files::isRegularFile)
                    .toList()) {
                String source = Files.readString(file).replaceAll("(?m)^ *@\\w.*\\n", "");
                UNDOCUMENTED.matcher(source).results().forEach(match -> faults.add(file + match.group()));
                if (!file.toString().matches(".*/navlab/(io|recording|cli)/.*") && !source.contains("@hidden")) {
                    INTERNAL_IN_SIGNATURE.matcher(source).results().forEach(match -> faults.add(file + match.group()));
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void everyLimitIsStatedOnTheLimitsPage() throws IOException, IllegalAccessException {
        String page = Files.readString(Fixtures.ROOT.resolve("docs/limits.md"));
        for (Field limit : Limits.class.getFields()) {
            long value = limit.getLong(null);
            String size = value >> 30 > 0 ? (value >> 30) + " GiB" : (value >> 20) + " MiB";
            assertThat(page)
                    .as(limit.getName())
                    .contains("| " + (limit.getName().endsWith("BYTES") ? size : Text.format("%,d", value)) + " |");
        }
    }
}

package io.github.navlab;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Notebooks import by wildcard, so a second type of one name would make every cell that uses the first ambiguous. */
class NamesTest {
    private static final List<String> IMPORTED_BY_THE_KERNEL = List.of(
            "java.lang",
            "java.io",
            "java.math",
            "java.net",
            "java.util",
            "java.util.concurrent",
            "java.util.prefs",
            "java.util.regex");

    @Test
    void noPublicTypeSharesItsNameWithAnotherThatNotebooksImport() throws IOException {
        Stream<String> ours = Pattern.compile("import ([a-z0-9.]+)\\.\\*;")
                .matcher(Files.readString(Fixtures.ROOT.resolve("bin/imports.jsh")))
                .results()
                .map(match -> match.group(1));
        List<String> packages =
                Stream.concat(ours, IMPORTED_BY_THE_KERNEL.stream()).toList();
        assertThat(packages).contains("io.github.navlab.core", "tech.tablesaw.api");

        List<String> clashes = new ArrayList<>();
        for (JavaClass type : PackageRuleTest.LIBRARY) {
            boolean imported = packages.contains(type.getPackageName());
            if (imported && type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC)) {
                packages.stream()
                        .map(other -> other + "." + type.getSimpleName())
                        .filter(name -> !name.equals(type.getName()) && isPublicType(name))
                        .forEach(name -> clashes.add(type.getName() + " and " + name));
            }
        }
        assertThat(clashes).isEmpty();
    }

    private static boolean isPublicType(String name) {
        try {
            return Modifier.isPublic(
                    Class.forName(name, false, NamesTest.class.getClassLoader()).getModifiers());
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}

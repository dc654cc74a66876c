package io.github.navlab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageRuleTest {
    private static final String ROOT = "io.github.navlab.";
    private static final List<String> PACKAGES = List.of(
            "geometry",
            "io",
            "recording",
            "trajectory",
            "lanes",
            "maps",
            "costmap",
            "nav2",
            "navigation",
            "view",
            "notebook",
            "cli");
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(place -> !place.contains("/test-classes/"))
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.github.navlab");

    @ParameterizedTest
    @CsvSource({
        "geometry, ''",
        "io, ''",
        "recording, geometry io",
        "trajectory, geometry io recording",
        "lanes, geometry io recording trajectory",
        "maps, geometry io",
        "costmap, geometry io maps trajectory",
        "nav2, geometry io maps costmap",
        "navigation, geometry io recording trajectory lanes maps costmap nav2",
        "view, geometry io recording trajectory lanes maps costmap nav2 navigation",
        "notebook, geometry io recording trajectory lanes maps costmap nav2 navigation view",
        "cli, geometry io recording trajectory lanes maps costmap nav2 navigation view"
    })
    void aPackageUsesOnlyThoseNamedBesideIt(String name, String allowed) {
        String[] forbidden = PACKAGES.stream()
                .filter(other -> !other.equals(name)
                        && !Arrays.asList(allowed.split(" ")).contains(other))
                .map(other -> ROOT + other)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(ROOT + name)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .allowEmptyShould(true)
                .check(LIBRARY);
    }

    @Test
    void everyClassIsInAKnownPackage() {
        noClasses()
                .should()
                .resideOutsideOfPackages(
                        PACKAGES.stream().map(name -> ROOT + name).toArray(String[]::new))
                .check(LIBRARY);
    }

    @Test
    void onlyViewKnowsChartsAndTables() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "view")
                .should()
                .accessClassesThat()
                .resideInAnyPackage("org.knowm..", "tech.tablesaw..")
                .check(LIBRARY);
    }

    @Test
    void oneClassKnowsTheKernel() {
        noClasses()
                .that()
                .haveNameNotMatching(".*[.]notebook[.]Kernel([$].*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.github.spencerpark..")
                .check(LIBRARY);
    }

    @Test
    void computationsNeverPrint() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        Stream.of("cli", "notebook").map(name -> ROOT + name).toArray(String[]::new))
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(LIBRARY);
    }
}

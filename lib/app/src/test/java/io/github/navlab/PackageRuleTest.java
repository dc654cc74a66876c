package io.github.navlab;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackageRuleTest {
    private static final String ROOT = "io.github.navlab.";
    /** In reading order: a package, with those below it, may use only the ones before it. */
    private static final List<String> PACKAGES = List.of(
            "geometry",
            "core",
            "io",
            "result",
            "recording",
            "trajectory",
            "maps",
            "lanes",
            "costmap",
            "nav2",
            "navigation",
            "replay",
            "health",
            "view",
            "notebook",
            "cli");

    static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(place -> !place.contains("/test-classes/") && !place.contains("-tests.jar"))
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.github.navlab");

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < PACKAGES.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + PACKAGES.get(i) + "..")
                    // It keeps its promised place, and its method is in the core.
                    .and()
                    .doNotHaveSimpleName("Umeyama")
                    .should()
                    .dependOnClassesThat(resideInAnyPackage(withSubpackages(PACKAGES.subList(i + 1, PACKAGES.size())))
                            // The table of releases is a leaf, which maps and costmaps read too.
                            .and(not(nameMatching(".*[.]nav2[.](Nav2Release|ReleaseDifference)"))))
                    .allowEmptyShould(true)
                    .check(LIBRARY);
        }
    }

    private static String[] withSubpackages(List<String> names) {
        return names.stream().map(name -> ROOT + name + "..").toArray(String[]::new);
    }

    @Test
    void everyClassIsInAKnownPackage() {
        noClasses().should().resideOutsideOfPackages(withSubpackages(PACKAGES)).check(LIBRARY);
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

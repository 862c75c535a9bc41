package io.github.cameldelta;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the arrows that docs/architecture.md draws. */
class ArchitectureTest {
  private static final String ROOT = "io.github.cameldelta";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/cameldelta/local/"))
          .importPackages(ROOT);

  /** Beside {@code api}, which all may use. A package may also name the types that these expose. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("api", ""),
          Map.entry("table", ""),
          Map.entry("change", "table"),
          Map.entry("sql", "table"),
          Map.entry("file", "table change"),
          Map.entry("spool", "table change"),
          Map.entry("lane", "table change spool"),
          Map.entry("warehouse", "table sql"),
          Map.entry("staging", "warehouse sql"),
          Map.entry("load", "table change sql file spool lane warehouse staging"),
          Map.entry("source", "table change"),
          Map.entry("read", "table sql warehouse"),
          Map.entry("observe", ""),
          Map.entry("admit", "source lane load table change spool"));

  @Test
  void everyPackageHasARule() {
    assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(Stream.of(ROOT), MAY_USE.keySet().stream().map(name -> ROOT + "." + name))
                .toList());
  }

  @Test
  void packagesUseOnlyThoseBelowThem() {
    MAY_USE.forEach(
        (name, allowed) ->
            noClasses()
                .that()
                .resideInAPackage(ROOT + "." + name)
                .should()
                .dependOnClassesThat(
                    resideInAPackage(ROOT + "..")
                        .and(not(resideInAnyPackage(packages("api " + name + " " + allowed)))))
                .check(CLASSES));
  }

  @Test
  void librariesStayInTheirPackages() {
    confine(List.of("java.sql..", "com.databricks.."), packages("warehouse table"));
    confine(List.of("org.apache.parquet.."), packages("file"));
    confine(List.of("org.apache.avro.."), packages("file source"));
    confine(
        List.of(
            "software.amazon..",
            "com.azure..",
            "com.google..",
            "org.apache.camel.component.aws2..",
            "org.apache.camel.component.azure..",
            "org.apache.camel.component.google.."),
        packages("staging"));
    confine(List.of("org.apache.kafka.."), packages("source"));
    confine(List.of("io.micrometer.."), packages("observe"));
    confine(List.of("org.apache.camel.component.kafka.."), ROOT);
    confine(List.of("org.apache.hadoop..", "org.apache.spark..", "scala.."));
    noClasses()
        .that()
        .resideInAnyPackage(packages("table change sql file spool lane warehouse load"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.camel..")
        .check(CLASSES);
  }

  @Test
  void onlyTheWarehousePackageRunsJdbc() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".warehouse")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.sql\\.(?!Date$|Time$).*")
        .check(CLASSES);
  }

  private static void confine(List<String> libraries, String... homes) {
    noClasses()
        .that(not(resideInAnyPackage(homes)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(libraries.toArray(String[]::new))
        .check(CLASSES);
  }

  private static String[] packages(String names) {
    return Arrays.stream(names.strip().split(" "))
        .map(name -> ROOT + "." + name)
        .toArray(String[]::new);
  }
}

package dev.stride.core;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayerTest {
  /** A package may use only those before it. */
  private static final List<String> LAYERS =
      Stream.of(
              "support",
              "math",
              "ir",
              "machine",
              "dialect",
              "text",
              "interpret",
              "validate",
              "analysis",
              "rewrite",
              "pass",
              "polyhedral",
              "transform",
              "driver")
          .map(layer -> "dev.stride.core." + layer + "..")
          .toList();

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.stride.core");

  @Test
  void eachLayerUsesOnlyEarlierOnes() {
    for (int index = 0; index < LAYERS.size() - 1; index++) {
      noClasses()
          .that()
          .resideInAPackage(LAYERS.get(index))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(LAYERS.subList(index + 1, LAYERS.size()).toArray(String[]::new))
          .check(CORE);
    }
  }

  /** Each package counts on its own, so a parent and its subpackage may not use each other. */
  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.stride.core.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void thePolyhedralModelHoldsNoIr() {
    String[] model =
        Stream.of("model", "ast", "schedule")
            .map(name -> "dev.stride.core.polyhedral." + name)
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAnyPackage(model)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(model)
                .or(
                    resideInAnyPackage(
                        "dev.stride.core.support..",
                        "dev.stride.core.math..",
                        "java..",
                        "org.jspecify..")))
        .check(CORE);
  }

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(CORE);
  }

  @Test
  void theCoreIsPlainJava() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.stride.core..", "java..", "org.jspecify..")
        .check(CORE);
  }

  @Test
  void noStaticFieldCanBeReassigned() {
    fields().that().areStatic().should().beFinal().check(CORE);
  }
}

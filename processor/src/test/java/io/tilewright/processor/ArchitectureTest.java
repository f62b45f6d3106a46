package io.tilewright.processor;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.tilewright.internal.bridge.SharedSecrets;
import org.junit.jupiter.api.Test;

/** The layering that docs/architecture.md describes, for the compiler and the runtime. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.tilewright");
    private static final DescribedPredicate<JavaClass> PUBLIC_ENUMS_AND_EXCEPTIONS = resideInAnyPackage(
                    "io.tilewright", "io.tilewright.collective")
            .and(assignableTo(Enum.class).or(assignableTo(Throwable.class)));
    private static final DescribedPredicate<JavaClass> ACCESSOR = belongToAnyOf(SharedSecrets.class);

    @Test
    void noPackagesImportEachOtherInACircle() {
        slices().matching("io.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(alwaysTrue(), PUBLIC_ENUMS_AND_EXCEPTIONS.or(ACCESSOR))
                .ignoreDependency(ACCESSOR, alwaysTrue())
                .check(PRODUCT);
    }

    @Test
    void theRuntimeBreaksIntoNoClass() {
        noClasses()
                .should()
                .callMethodWhere(target(nameMatching("privateLookupIn|setAccessible")))
                .check(PRODUCT.that(not(resideInAPackage("io.tilewright.processor.."))));
    }

    @Test
    void onlyTheFrontEndSeesTreesAndOnlyTheEmitterSeesJavaPoet() {
        classes()
                .that()
                .resideOutsideOfPackage("..front..")
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackage("com.sun.source..")
                .check(PRODUCT);
        classes()
                .that()
                .resideOutsideOfPackage("..emit..")
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackage("com.palantir.javapoet..")
                .check(PRODUCT);
    }

    @Test
    void compilerStagesMeetOnlyInTheIr() {
        slices().matching("io.tilewright.processor.internal.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(resideInAPackage("..pipeline.."), alwaysTrue())
                .ignoreDependency(alwaysTrue(), resideInAnyPackage("..ir..", "..diagnostics.."))
                .check(PRODUCT);
    }

    @Test
    void theRuntimeNeedsOnlyTheJdkAndTheCompilerDoesNotNeedTheRuntime() {
        classes()
                .that()
                .resideOutsideOfPackage("io.tilewright.processor..")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                "io.tilewright..",
                                "java..",
                                "javax..",
                                "jdk..",
                                "com.sun.management..",
                                "org.jspecify..",
                                "")
                        .and(not(resideInAPackage("io.tilewright.processor.."))))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("io.tilewright.processor..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.tilewright", "io.tilewright.collective", "io.tilewright.internal..")
                .check(PRODUCT);
    }

    @Test
    void thePlainRunSharesNoArithmeticWithGeneratedCode() {
        noClasses()
                .that()
                .resideInAnyPackage("io.tilewright", "io.tilewright.internal.plain")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.tilewright.internal.math", "io.tilewright.internal.matmul")
                .check(PRODUCT);
    }
}

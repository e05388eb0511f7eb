package dev.stride.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.OpKind;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Analyses learn what an operation does from its interfaces and traits, never from its name. */
class OpNameTest {
  private static boolean readsName(JavaAccess<?> access) {
    JavaClass owner = access.getTargetOwner();
    String member = access.getName();
    return (owner.isAssignableTo(OpKind.class)
            && Set.of("name", "mnemonic", "keywords", "toString").contains(member))
        || (owner.isEquivalentTo(Intrinsic.class) && Set.of("name", "is").contains(member))
        || (owner.isEquivalentTo(Calls.class) && member.equals("isCallTo"));
  }

  @Test
  void noAnalysisReadsTheNameOfAnOperationOrIntrinsic() {
    noClasses()
        .should()
        .accessTargetWhere(DescribedPredicate.describe("it reads a name", OpNameTest::readsName))
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.stride.core.analysis"));
  }
}

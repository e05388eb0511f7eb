package dev.stride.core.dialect.llvm.module;

import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;

/** The base of all globals, like {@code llvm::GlobalValue}. It verifies their linkage. */
public abstract class GlobalOp extends OpKind {
  GlobalOp(String name, Trait... traits) {
    super(name, traits);
  }

  /** Returns true if the global is only declared here, and defined in another module. */
  public abstract boolean isDeclaration(Operation op);

  abstract void verifyGlobal(Operation op, Budget budget);

  @Override
  public final void verify(Operation op, Budget budget) {
    GlobalHeader header = GlobalHeader.of(op);
    LinkageProperties linking = header.linking();
    Linkage linkage = linking.linkage();
    if (isDeclaration(op) ? !linkage.isValidForDeclaration() : linkage == Linkage.EXTERN_WEAK) {
      String role = isDeclaration(op) ? "declaration" : "definition";
      throw VerifierException.of(op, "a %s cannot have '%s' linkage", role, linkage.spelling());
    }
    if (linkage.isLocal() && !(linking.visibility().isEmpty() && linking.dllStorage().isEmpty())) {
      throw VerifierException.of(
          op, "'%s' linkage allows no visibility or DLL storage", linkage.spelling());
    }
    if (header.placement().comdat() != null && isDeclaration(op)) {
      throw VerifierException.of(op, "a declaration cannot be in a comdat");
    }
    if (!(header instanceof VariableHeader)
        && (linkage == Linkage.COMMON || linkage == Linkage.APPENDING)) {
      throw VerifierException.of(op, "only a variable can have '%s' linkage", linkage.spelling());
    }
    verifyGlobal(op, budget);
  }
}

package dev.stride.core.dialect.llvm.module;

import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.NamedMDNode;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import java.util.List;

/** A module of LLVM IR. Its block holds the globals, and its properties hold everything else. */
public final class ModuleOp extends OpKind {
  public static final ModuleOp KIND = new ModuleOp();

  private ModuleOp() {
    super("builtin.module", Trait.ISOLATED_FROM_ABOVE, Trait.SYMBOL_TABLE, Trait.GRAPH_REGION);
  }

  @Override
  public void verify(Operation op, Budget budget) {
    for (NamedMDNode named : ModuleContents.of(op).namedMetadata()) {
      if (named.name().is("llvm.module.flags")) {
        named.nodes().forEach(flag -> verifyFlag(op, flag));
      }
    }
  }

  private static void verifyFlag(Operation module, MDNode flag) {
    List<Metadata> parts = Attachments.elements(flag);
    if (parts.size() != 3
        || Attachments.integer(parts.get(0)) == null
        || !(parts.get(1) instanceof Metadata.Text)) {
      throw new InvalidInputException(
          ErrorCode.INVALID_ATTRIBUTE,
          flag.firstUse() == SourceText.NO_POSITION ? module.position() : flag.firstUse(),
          "a module flag must be a behaviour number, a name and a value");
    }
  }
}

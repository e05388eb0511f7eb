package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.IndirectHeader;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.SectionPlacement;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.module.IndirectOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.TextBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints variables, aliases, ifuncs and functions. */
final class GlobalPrinter {
  private final TextBuffer out;
  private final DataLayout layout;
  private final SlotTracker slots;
  private final MetadataPrinter metadata;
  private final ValuePrinter values;
  private final AttributePrinter attributes;
  private final BodyPrinter bodies;

  GlobalPrinter(LlvmPrinter module) {
    this.out = module.out;
    this.layout = module.layout;
    this.slots = module.slots;
    this.metadata = module.metadata;
    this.values = metadata.values();
    this.attributes = module.attributes;
    this.bodies = new BodyPrinter(module);
  }

  void print(Operation global) {
    GlobalHeader header = GlobalHeader.of(global);
    if (header instanceof FunctionHeader function) {
      printFunction(global, function);
      return;
    }
    values.print(header.address());
    boolean isExternal =
        global.numOperands() == 0 && header.linking().linkage() == Linkage.EXTERNAL;
    out.append(isExternal ? " = external" : " =");
    printLinkage(header.linking());
    printWord(header.linking().unnamedAddress());
    if (header instanceof VariableHeader variable) {
      printVariable(global, variable);
    } else {
      printAliasOrIFunc(global, (IndirectHeader) header);
    }
    printPlacement(header, ", ");
    metadata.printAttachments(global, ", ");
    if (header instanceof VariableHeader variable) {
      attributes.printReference(variable.attributes().attributes());
    }
    out.append('\n');
  }

  private void printVariable(Operation global, VariableHeader header) {
    printAddressSpace(header, false);
    printWord(header.externallyInitialized() ? "externally_initialized" : "");
    TypePrinter.print(
        header.valueType(), out.append(header.constant() ? " constant " : " global "));
    if (global.numOperands() > 0) {
      out.append(' ');
      values.print(global.operand(0));
    }
  }

  private void printAliasOrIFunc(Operation global, IndirectHeader header) {
    TypePrinter.print(
        header.valueType(), out.append(global.kind() == IndirectOp.ALIAS ? " alias " : " ifunc "));
    out.append(", ");
    Value target = global.operand(0);
    if (target.constantValue() instanceof ConstantExpr) {
      values.print(target);
    } else {
      values.printTyped(target);
    }
  }

  private void printFunction(Operation function, FunctionHeader header) {
    Signature signature = header.signature();
    boolean isDeclaration = function.body().isEmpty();
    attributes.printComment(signature.function());
    out.append(isDeclaration ? "declare" : "define");
    if (isDeclaration) {
      metadata.printAttachments(function, " ");
    } else {
      slots.numberFunction(function);
    }
    printLinkage(header.linking());
    printWord(signature.convention());
    attributes.printInline(signature.result());
    TypePrinter.print(signature.type().result(), out.append(' '));
    out.append(' ');
    values.print(header.address());
    printParameters(function, signature);
    printWord(header.linking().unnamedAddress());
    printAddressSpace(header, layout.addressSpace('P') != 0);
    attributes.printReference(signature.function());
    printPlacement(header, " ");
    printSupport(header.support());
    if (isDeclaration) {
      out.append('\n');
    } else {
      metadata.printAttachments(function, " ");
      bodies.print(function.body());
    }
  }

  private void printParameters(Operation function, Signature signature) {
    List<Type> types = signature.type().parameters();
    out.append('(');
    for (int index = 0; index < types.size(); index++) {
      TypePrinter.print(types.get(index), index == 0 ? out : out.append(", "));
      attributes.printInline(signature.parameter(index));
      if (!function.body().isEmpty()) {
        out.append(' ');
        values.print(function.body().entry().arguments().get(index));
      }
    }
    TypePrinter.closeParameters(signature.type(), out);
  }

  private void printSupport(FunctionHeader.Support support) {
    printQuoted(" ", "gc", support.gc());
    printOptionalConstant(" prefix ", support.prefix());
    printOptionalConstant(" prologue ", support.prologue());
    printOptionalConstant(" personality ", support.personality());
  }

  private void printOptionalConstant(String keyword, @Nullable Constant constant) {
    if (constant != null) {
      out.append(keyword);
      values.printTyped(constant);
    }
  }

  private void printLinkage(LinkageProperties linking) {
    printWord(linking.linkage() == Linkage.EXTERNAL ? "" : linking.linkage().spelling());
    printWord(linking.dsoLocal() && !linking.impliesDsoLocal() ? "dso_local" : "");
    printWord(linking.visibility());
    printWord(linking.dllStorage());
    printWord(linking.threadLocal());
  }

  private void printAddressSpace(GlobalHeader header, boolean evenIfZero) {
    int space = header.symbol().type().addressSpace();
    if (space != 0 || evenIfZero) {
      out.append(" addrspace(").append(space).append(')');
    }
  }

  private void printPlacement(GlobalHeader header, String separator) {
    SectionPlacement placement = header.placement();
    printQuoted(separator, "section", placement.section());
    printQuoted(separator, "partition", placement.partition());
    printQuoted(separator, "code_model", placement.codeModel());
    placement.sanitizerOptions().forEach(option -> out.append(separator).append(option));
    Comdat comdat = placement.comdat();
    if (comdat != null) {
      out.append(separator).append("comdat");
      if (comdat.name() != header.symbol().name()) {
        SlotTracker.appendName(comdat.name(), out.append("($"));
        out.append(')');
      }
    }
    if (placement.alignment() != 0) {
      out.append(separator).append("align ").append(placement.alignment());
    }
  }

  private void printWord(String word) {
    if (!word.isEmpty()) {
      out.append(' ').append(word);
    }
  }

  private void printQuoted(String separator, String keyword, String text) {
    if (!text.isEmpty()) {
      out.append(separator).append(keyword).append(" \"").append(text).append('"');
    }
  }
}

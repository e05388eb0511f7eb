package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.ConstantExpression;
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
  private final SlotTracker numbering;
  private final MetadataPrinter metadata;
  private final ValuePrinter values;
  private final AttributePrinter attributes;
  private final BodyPrinter bodies;

  GlobalPrinter(Printers printers) {
    this.out = printers.out();
    this.layout = printers.layout();
    this.numbering = printers.numbering();
    this.metadata = printers.metadata();
    this.values = metadata.values();
    this.attributes = printers.attributes();
    this.bodies = new BodyPrinter(printers);
  }

  void print(Operation global) {
    GlobalHeader header = GlobalHeader.of(global);
    if (header instanceof FunctionHeader function) {
      function(global, function);
      return;
    }
    values.value(header.address());
    boolean isExternal =
        global.operandCount() == 0 && header.linking().linkage() == Linkage.EXTERNAL;
    out.append(isExternal ? " = external" : " =");
    linking(header.linking());
    word(header.linking().unnamedAddress());
    if (header instanceof VariableHeader variable) {
      variable(global, variable);
    } else {
      indirect(global, (IndirectHeader) header);
    }
    placement(header, ", ");
    metadata.attachments(global, ", ");
    if (header instanceof VariableHeader variable) {
      attributes.reference(variable.attributes().attributes());
    }
    out.append('\n');
  }

  private void variable(Operation global, VariableHeader header) {
    addressSpace(header, false);
    word(header.externallyInitialized() ? "externally_initialized" : "");
    TypePrinter.print(
        header.valueType(), out.append(header.constant() ? " constant " : " global "));
    if (global.operandCount() > 0) {
      out.append(' ');
      values.value(global.operand(0));
    }
  }

  private void indirect(Operation global, IndirectHeader header) {
    TypePrinter.print(
        header.valueType(), out.append(global.kind() == IndirectOp.ALIAS ? " alias " : " ifunc "));
    out.append(", ");
    Value target = global.operand(0);
    if (target.constantValue() instanceof ConstantExpression) {
      values.value(target);
    } else {
      values.typedValue(target);
    }
  }

  private void function(Operation function, FunctionHeader header) {
    Signature signature = header.signature();
    boolean isDeclaration = function.body().isEmpty();
    attributes.comment(signature.function());
    out.append(isDeclaration ? "declare" : "define");
    if (isDeclaration) {
      metadata.attachments(function, " ");
    } else {
      numbering.numberFunction(function);
    }
    linking(header.linking());
    word(signature.convention());
    attributes.inline(signature.result());
    TypePrinter.print(signature.type().result(), out.append(' '));
    out.append(' ');
    values.value(header.address());
    parameters(function, signature);
    word(header.linking().unnamedAddress());
    addressSpace(header, layout.addressSpace('P') != 0);
    attributes.reference(signature.function());
    placement(header, " ");
    support(header.support());
    if (isDeclaration) {
      out.append('\n');
    } else {
      metadata.attachments(function, " ");
      bodies.print(function.body());
    }
  }

  private void parameters(Operation function, Signature signature) {
    List<Type> types = signature.type().parameters();
    out.append('(');
    for (int index = 0; index < types.size(); index++) {
      TypePrinter.print(types.get(index), index == 0 ? out : out.append(", "));
      attributes.inline(signature.parameter(index));
      if (!function.body().isEmpty()) {
        out.append(' ');
        values.value(function.body().entry().arguments().get(index));
      }
    }
    TypePrinter.closeParameters(signature.type(), out);
  }

  private void support(FunctionHeader.Support support) {
    quoted(" ", "gc", support.collector());
    constantAfter(" prefix ", support.prefix());
    constantAfter(" prologue ", support.prologue());
    constantAfter(" personality ", support.personality());
  }

  private void constantAfter(String keyword, @Nullable Constant constant) {
    if (constant != null) {
      out.append(keyword);
      values.typedValue(constant);
    }
  }

  private void linking(LinkageProperties linking) {
    word(linking.linkage() == Linkage.EXTERNAL ? "" : linking.linkage().spelling());
    word(linking.dsoLocal() && !linking.impliesDsoLocal() ? "dso_local" : "");
    word(linking.visibility());
    word(linking.dllStorage());
    word(linking.threadLocal());
  }

  private void addressSpace(GlobalHeader header, boolean evenIfZero) {
    int space = header.symbol().type().addressSpace();
    if (space != 0 || evenIfZero) {
      out.append(" addrspace(").append(space).append(')');
    }
  }

  private void placement(GlobalHeader header, String separator) {
    SectionPlacement placement = header.placement();
    quoted(separator, "section", placement.section());
    quoted(separator, "partition", placement.partition());
    quoted(separator, "code_model", placement.codeModel());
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

  private void word(String word) {
    if (!word.isEmpty()) {
      out.append(' ').append(word);
    }
  }

  private void quoted(String separator, String keyword, String text) {
    if (!text.isEmpty()) {
      out.append(separator).append(keyword).append(" \"").append(text).append('"');
    }
  }
}

package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.llvm.LlvmReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds globals that are written as LLVM IR to a module, like a small {@code llvm::Linker}. */
final class TemplateLinker {
  private final Block module;
  private final Context ir;
  private final Map<Name, Operation> globals = new HashMap<>();

  TemplateLinker(Block module, Context ir) {
    this.module = module;
    this.ir = ir;
    for (Operation op = module.front(); op != null; op = op.nextNode()) {
      ir.budget().tick();
      register(op);
    }
  }

  private void register(Operation global) {
    if (global.properties() instanceof GlobalHeader header && header.symbol().name() != null) {
      globals.put(header.symbol().name(), global);
    }
  }

  @Nullable Operation find(String name) {
    return globals.get(ir.names().intern(name));
  }

  /** Returns the name, with a number if a global of the module has it already. */
  String unusedName(String wanted) {
    String name = wanted;
    for (int number = 1; find(name) != null; number++) {
      ir.budget().tick();
      name = wanted + "." + number;
    }
    return name;
  }

  /**
   * Adds the globals of a text, and returns the address of its last. One whose name the module has
   * must be an appending array, or a declaration that only instructions use.
   */
  Constant link(String template) {
    SourceText text = SourceText.of(template);
    Block parsed = LlvmReader.read(text, ir, new Diagnostics(text)).root().body().entry();
    Constant last = GlobalHeader.of(parsed.terminator()).address();
    parsed.parent().walk(this::adopt);
    for (Operation global = parsed.front(); global != null; global = parsed.front()) {
      global.remove();
      GlobalHeader header = GlobalHeader.of(global);
      Operation known = globals.get(header.symbol().name());
      if (known == null) {
        module.append(global);
        register(global);
      } else if (header.linking().linkage() == Linkage.APPENDING) {
        merge(global, known);
      }
    }
    return last;
  }

  private void adopt(Operation op) {
    // Its position is one in the template, and would be taken for one in the posted text.
    op.setPosition(SourceText.NO_POSITION);
    for (int index = 0; index < op.numOperands(); index++) {
      GlobalSymbol symbol = GlobalSymbol.of(op.operand(index));
      Operation known = symbol == null ? null : globals.get(symbol.name());
      if (known != null) {
        op.setOperand(index, GlobalHeader.of(known).address());
      }
    }
  }

  /** Puts the new structs first, because a back end stops at an entry whose function is null. */
  private void merge(Operation added, Operation known) {
    VariableHeader header = (VariableHeader) known.properties();
    Type entry = ((ArrayType) header.valueType()).element();
    List<Constant> entries = new ArrayList<>();
    for (Constant each : elementsOf((Constant) added.operand(0))) {
      entries.add(Constants.aggregate(ir, entry, elementsOf(each)));
    }
    entries.addAll(elementsOf((Constant) known.operand(0)));
    ArrayType type = new ArrayType(entries.size(), entry);
    known.setOperand(0, Constants.aggregate(ir, type, entries));
    known.setProperties(
        new VariableHeader(
            header.address(),
            header.linking(),
            header.placement(),
            type,
            header.constant(),
            header.externallyInitialized(),
            header.attributes()));
  }

  private static List<Constant> elementsOf(Constant constant) {
    return constant.value() instanceof ConstantAggregate parts ? parts.elements() : List.of();
  }
}

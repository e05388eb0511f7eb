package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.module.IndirectOp;
import dev.stride.core.dialect.llvm.module.VariableOp;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Prints a module of LLVM IR the way {@code opt -S} does. */
public final class LlvmPrinter {
  private static final List<OpKind> GLOBAL_ORDER =
      List.of(VariableOp.KIND, IndirectOp.ALIAS, IndirectOp.IFUNC, FunctionOp.KIND);

  private final TextBuffer out;
  private final Budget budget;
  private final ModuleContents contents;
  private final AttributePrinter attributes;
  private final MetadataPrinter metadata;
  private final Printers printers;
  private final GlobalPrinter globals;

  /** The globals of each kind, in the order of {@link #GLOBAL_ORDER}. */
  private final List<List<Operation>> byKind = new ArrayList<>();

  private LlvmPrinter(Operation root, SlotTracker numbering, TextBuffer out) {
    this.out = out;
    this.budget = root.body().context().budget();
    this.contents = ModuleContents.of(root);
    GLOBAL_ORDER.forEach(kind -> byKind.add(new ArrayList<>()));
    root.body()
        .forEachOperation(global -> byKind.get(GLOBAL_ORDER.indexOf(global.kind())).add(global));
    List<Operation> inOrder = new ArrayList<>();
    byKind.forEach(inOrder::addAll);
    numbering.numberGlobals(root, inOrder);
    this.attributes = new AttributePrinter(out);
    this.metadata = new MetadataPrinter(out, budget, numbering, contents.metadata());
    this.printers =
        new Printers(out, budget, contents.target().layout(), numbering, metadata, attributes);
    this.globals = new GlobalPrinter(printers);
  }

  /**
   * Printers for single instructions, which number globals and attribute groups as the whole module
   * would.
   */
  static Printers forInstructions(Operation root, SlotTracker numbering, TextBuffer out) {
    LlvmPrinter printer = new LlvmPrinter(root, numbering, out);
    printer
        .byKind
        .get(0)
        .forEach(
            variable ->
                printer.attributes.number(
                    ((VariableHeader) variable.properties()).attributes().attributes()));
    List<Operation> functions = printer.byKind.get(GLOBAL_ORDER.size() - 1);
    printer.numberGroupsOf(functions);
    for (Operation function : functions) {
      function
          .body()
          .forEachOperation(
              op -> {
                if (op.properties() instanceof CallSite site) {
                  printer.attributes.number(site.signature().function());
                }
              });
    }
    return printer.printers;
  }

  /** Appends the module, which must be valid; {@code name} goes into the opening comment. */
  public static void print(IrModule module, String name, TextBuffer out) {
    Escapes.append(UTF_8.encode(name), out.append("; ModuleID = '"));
    out.append("'\n");
    new LlvmPrinter(module.root(), new SlotTracker(module.context()), out).print();
  }

  private void print() {
    target(contents.target());
    section(contents.assembly(), line -> out.append("module asm \"").append(line).append("\"\n"));
    section(contents.structs(), this::struct);
    contents.comdats().forEach(this::comdat);
    byKind.subList(0, byKind.size() - 1).forEach(ofKind -> section(ofKind, globals::print));
    functions(byKind.get(byKind.size() - 1));
    contents.unusedAttributeGroups().forEach(attributes::number);
    attributes.definitions();
    section(contents.namedMetadata(), metadata::namedDefinition);
    metadata.definitions();
    section(contents.summaries(), entry -> out.append(entry).append('\n'));
  }

  private void target(ModuleContents.Target target) {
    if (target.sourceFile() != null) {
      out.append("source_filename = \"").append(target.sourceFile()).append("\"\n");
    }
    if (!target.layoutText().isEmpty()) {
      out.append("target datalayout = \"").append(target.layoutText()).append("\"\n");
    }
    if (!target.triple().isEmpty()) {
      out.append("target triple = \"").append(target.triple()).append("\"\n");
    }
  }

  /** A blank line and the entries, if there are any. */
  private <T> void section(List<T> entries, Consumer<T> printer) {
    out.append(entries.isEmpty() ? "" : "\n");
    for (T entry : entries) {
      budget.tick();
      printer.accept(entry);
    }
  }

  private void struct(NamedStruct struct) {
    TypePrinter.print(struct, out);
    LiteralStruct body = struct.body();
    if (body == null) {
      out.append(" = type opaque\n");
    } else {
      TypePrinter.print(body, out.append(" = type "));
      out.append('\n');
    }
  }

  private void comdat(Comdat comdat) {
    budget.tick();
    SlotTracker.appendName(comdat.name(), out.append("\n$"));
    out.append(" = comdat ").append(requireNonNull(comdat.selection())).append('\n');
  }

  /** The groups of all functions are numbered before those of any call. */
  private void numberGroupsOf(List<Operation> functions) {
    functions.forEach(
        function -> attributes.number(FunctionHeader.of(function).signature().function()));
  }

  private void functions(List<Operation> functions) {
    numberGroupsOf(functions);
    for (Operation function : functions) {
      budget.tick();
      out.append('\n');
      globals.print(function);
    }
  }
}

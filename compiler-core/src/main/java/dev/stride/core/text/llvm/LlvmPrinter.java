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

/** Prints a module as {@code opt -S} does. Its counterpart is LLVM's {@code AssemblyWriter}. */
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

  private LlvmPrinter(Operation root, SlotTracker slots, TextBuffer out) {
    this.out = out;
    this.budget = root.body().context().budget();
    this.contents = ModuleContents.of(root);
    GLOBAL_ORDER.forEach(kind -> byKind.add(new ArrayList<>()));
    root.body()
        .forEachOperation(global -> byKind.get(GLOBAL_ORDER.indexOf(global.kind())).add(global));
    List<Operation> inOrder = new ArrayList<>();
    byKind.forEach(inOrder::addAll);
    slots.numberGlobals(root, inOrder);
    this.attributes = new AttributePrinter(out);
    this.metadata = new MetadataPrinter(out, budget, slots, contents.metadata());
    this.printers =
        new Printers(out, budget, contents.target().layout(), slots, metadata, attributes);
    this.globals = new GlobalPrinter(printers);
  }

  /** Returns printers for single instructions that use the whole module's slot numbers. */
  static Printers forInstructions(Operation root, SlotTracker slots, TextBuffer out) {
    LlvmPrinter printer = new LlvmPrinter(root, slots, out);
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

  /** Prints a module, which must be valid, with {@code name} as its {@code ModuleID}. */
  public static void print(IrModule module, String name, TextBuffer out) {
    Escapes.append(UTF_8.encode(name), out.append("; ModuleID = '"));
    out.append("'\n");
    new LlvmPrinter(module.root(), new SlotTracker(module.context()), out).print();
  }

  private void print() {
    printTarget(contents.target());
    printSection(
        contents.assembly(), line -> out.append("module asm \"").append(line).append("\"\n"));
    printSection(contents.structs(), this::printStruct);
    contents.comdats().forEach(this::printComdat);
    byKind.subList(0, byKind.size() - 1).forEach(ofKind -> printSection(ofKind, globals::print));
    printFunctions(byKind.get(byKind.size() - 1));
    contents.unusedAttributeGroups().forEach(attributes::number);
    attributes.printDefinitions();
    printSection(contents.namedMetadata(), metadata::printNamedDefinition);
    metadata.printDefinitions();
    printSection(contents.summaries(), entry -> out.append(entry).append('\n'));
  }

  private void printTarget(ModuleContents.Target target) {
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

  /** Prints a blank line and the entries, or nothing if there are none. */
  private <T> void printSection(List<T> entries, Consumer<T> printer) {
    out.append(entries.isEmpty() ? "" : "\n");
    for (T entry : entries) {
      budget.tick();
      printer.accept(entry);
    }
  }

  private void printStruct(NamedStruct struct) {
    TypePrinter.print(struct, out);
    LiteralStruct body = struct.body();
    if (body == null) {
      out.append(" = type opaque\n");
    } else {
      TypePrinter.print(body, out.append(" = type "));
      out.append('\n');
    }
  }

  private void printComdat(Comdat comdat) {
    budget.tick();
    SlotTracker.appendName(comdat.name(), out.append("\n$"));
    out.append(" = comdat ").append(requireNonNull(comdat.selection())).append('\n');
  }

  /** Numbers the functions' attribute groups, which come before those of all call sites. */
  private void numberGroupsOf(List<Operation> functions) {
    functions.forEach(
        function -> attributes.number(FunctionHeader.of(function).signature().function()));
  }

  private void printFunctions(List<Operation> functions) {
    numberGroupsOf(functions);
    for (Operation function : functions) {
      budget.tick();
      out.append('\n');
      globals.print(function);
    }
  }
}

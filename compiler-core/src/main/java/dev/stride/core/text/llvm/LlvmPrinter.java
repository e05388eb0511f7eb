package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.module.IndirectOp;
import dev.stride.core.dialect.llvm.module.VariableOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Threading;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints a module as {@code opt -S} does. Its counterpart is LLVM's {@code AssemblyWriter}. */
public final class LlvmPrinter {
  private static final List<OpKind> GLOBAL_ORDER =
      List.of(VariableOp.KIND, IndirectOp.ALIAS, IndirectOp.IFUNC, FunctionOp.KIND);

  // The printers of globals and bodies share these.
  final TextBuffer out;
  final Budget budget;
  final DataLayout layout;
  final SlotTracker slots;
  final AttributePrinter attributes;
  final MetadataPrinter metadata;

  private final Operation root;
  private final ModuleContents contents;

  /** The globals of each kind, in the order of {@link #GLOBAL_ORDER}. */
  private final List<List<Operation>> byKind = new ArrayList<>();

  private LlvmPrinter(Operation root, SlotTracker slots, TextBuffer out, @Nullable Draft draft) {
    this.root = root;
    this.out = out;
    this.budget = root.body().context().budget();
    this.contents = ModuleContents.of(root);
    this.layout = contents.target().layout();
    this.slots = slots;
    GLOBAL_ORDER.forEach(kind -> byKind.add(new ArrayList<>()));
    root.body()
        .forEachOperation(global -> byKind.get(GLOBAL_ORDER.indexOf(global.kind())).add(global));
    slots.numberGlobals(root, byKind.stream().flatMap(List::stream).toList());
    this.attributes = new AttributePrinter(out, draft);
    this.metadata = new MetadataPrinter(out, budget, slots, contents.metadata(), draft);
  }

  /** Returns a printer for single instructions that uses the whole module's slot numbers. */
  static LlvmPrinter forInstructions(Operation root, SlotTracker slots, TextBuffer out) {
    LlvmPrinter printer = new LlvmPrinter(root, slots, out, null);
    for (Operation variable : printer.byKind.get(0)) {
      printer.attributes.number(((VariableHeader) variable.properties()).attributes().attributes());
    }
    List<Operation> functions = printer.byKind.get(GLOBAL_ORDER.size() - 1);
    printer.numberGroupsOf(functions);
    functions.forEach(function -> function.body().forEachOperation(printer::numberReferences));
    return printer;
  }

  /** Numbers what an instruction refers to, so that no number depends on what is listed first. */
  private void numberReferences(Operation op) {
    if (op.properties() instanceof CallSite site) {
      attributes.number(site.signature().function());
      for (int index = 0; index < op.numOperands(); index++) {
        if (op.operand(index).constantValue() instanceof MetadataAsValue operand) {
          metadata.number(operand.metadata());
        }
      }
    }
    metadata.number(op.loc());
    for (int index = 0; index < op.discardableAttrs().size(); index++) {
      metadata.number(op.discardableAttrs().get(index).value());
    }
  }

  /** Prints a module, which must be valid, with {@code name} as its {@code ModuleID}. */
  public static void print(IrModule module, String name, TextBuffer out) {
    Escapes.append(UTF_8.encode(name), out.append("; ModuleID = '"));
    out.append("'\n");
    new LlvmPrinter(module.root(), new SlotTracker(module.context()), out, null).print();
  }

  /** Returns a printer of single functions that uses the whole module's slot numbers. */
  public static Consumer<Operation> ofFunctions(IrModule module, TextBuffer out) {
    SlotTracker slots = new SlotTracker(module.context());
    return new GlobalPrinter(forInstructions(module.root(), slots, out))::print;
  }

  private void print() {
    GlobalPrinter globals = new GlobalPrinter(this);
    printTarget(contents.target());
    printSection(
        contents.assembly(), line -> out.append("module asm \"").append(line).append("\"\n"));
    printSection(contents.structs(), this::printStruct);
    contents.comdats().forEach(this::printComdat);
    byKind.subList(0, byKind.size() - 1).forEach(ofKind -> printSection(ofKind, globals::print));
    List<Operation> functions = byKind.get(byKind.size() - 1);
    numberGroupsOf(functions);
    if (Threading.isAvailable(root.body().context(), functions)) {
      printInParallel(functions);
    } else {
      functions.forEach(function -> printSection(List.of(function), globals::print));
    }
    contents.unusedAttributeGroups().forEach(attributes::number);
    attributes.printDefinitions();
    printSection(contents.namedMetadata(), metadata::printNamedDefinition);
    metadata.printDefinitions();
    printSection(contents.summaries(), entry -> out.append(entry).append('\n'));
  }

  private void printInParallel(List<Operation> functions) {
    record Drafter(Draft draft, GlobalPrinter printer) {}
    Draft.Piece[] pieces = new Draft.Piece[functions.size()];
    List<Drafter> drafters =
        Threading.parallelFor(
            root.body().context(),
            pieces.length,
            fork -> {
              Draft draft = new Draft(new TextBuffer(fork.budget(), Integer.MAX_VALUE));
              LlvmPrinter module =
                  new LlvmPrinter(root, new SlotTracker(fork), draft.text(), draft);
              return new Drafter(draft, new GlobalPrinter(module));
            },
            (drafter, index) -> {
              drafter.printer.print(functions.get(index));
              pieces[index] = drafter.draft.cut();
            });
    for (Draft.Piece piece : pieces) {
      piece.copyTo(out.append('\n'), this::printReference);
    }
    drafters.forEach(drafter -> budget.release(drafter.draft.text().capacity()));
  }

  private void printReference(Object placeholder) {
    if (placeholder instanceof AttributeSet group) {
      attributes.printReference(group);
    } else {
      metadata.printReference((MDNode) placeholder);
    }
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
}

package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.StandaloneEnvironment;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.StopException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that what other modules may link to is still there, and starts with the same value. */
final class ExportedSymbols {
  private static final Set<String> DISCARDABLE =
      Set.of(
          "private", "internal", "linkonce", "linkonce_odr", "available_externally", "appending");

  private final ModulePair modules;

  ExportedSymbols(ModulePair modules) {
    this.modules = modules;
  }

  /** Returns a verdict for each exported symbol that has gone or changed. */
  List<FunctionVerdict> differences() {
    List<FunctionVerdict> found = new ArrayList<>();
    modules
        .srcProgram
        .symbols()
        .forEach(
            (name, symbol) -> {
              modules.budget.tick();
              FunctionVerdict verdict =
                  isExported(symbol, modules.srcProgram) ? compare(name, symbol) : null;
              if (verdict != null) {
                found.add(verdict);
              }
            });
    return found;
  }

  private @Nullable FunctionVerdict compare(String name, Operation src) {
    Operation tgt = modules.tgtProgram.symbols().get(name);
    if (tgt == null || !isExported(tgt, modules.tgtProgram)) {
      String reason = "it is defined for other modules before, but not after";
      return FunctionVerdict.differing(
          name.substring(1), reason, modules.src.source().locate(src.position()));
    }
    try {
      String reason = src.kind() instanceof FunctionLike ? null : inVariable(src, tgt);
      return reason == null
          ? null
          : FunctionVerdict.differing(
              name.substring(1), reason, modules.tgt.source().locate(tgt.position()));
    } catch (StopException stop) {
      String reason =
          "its value cannot be compared: " + stop.at(src).describe(modules.src.notation());
      return FunctionVerdict.differing(name.substring(1), reason, null).asInconclusive("");
    }
  }

  /** Returns true for a definition that an optimiser must keep, since it cannot see all uses. */
  private static boolean isExported(Operation symbol, Program program) {
    if (symbol.properties() instanceof GlobalHeader header) {
      boolean isDefined =
          header instanceof FunctionHeader ? !symbol.body().isEmpty() : symbol.numOperands() > 0;
      return isDefined
          && !header.symbol().isReserved()
          && header.symbol().name() != null
          && !DISCARDABLE.contains(header.linking().linkage().spelling());
    }
    String visibility = SymbolTableCollection.stringOf(symbol, SymbolTableCollection.VISIBILITY);
    boolean isDiscardable =
        symbol.kind() instanceof DeclaredOp kind
            && kind.schema().findSlot("linkage") != null
            && Ops.find(symbol, "linkage") instanceof EnumAttribute linkage
            && DISCARDABLE.contains(linkage.kind().spell(linkage.value()));
    return (visibility == null || visibility.equals("public"))
        && !isDiscardable
        && (symbol.kind() instanceof FunctionLike
            ? !symbol.body().isEmpty()
            : isDefinedVariable(symbol, program));
  }

  private static boolean isDefinedVariable(Operation symbol, Program program) {
    try {
      GlobalVariable variable = GlobalVariable.of(symbol, program);
      return variable != null && !variable.isExternal();
    } catch (StopException unsupported) {
      return false;
    }
  }

  private @Nullable String inVariable(Operation src, Operation tgt) {
    GlobalVariable before = GlobalVariable.of(src, modules.srcProgram);
    GlobalVariable after = GlobalVariable.of(tgt, modules.tgtProgram);
    if (before == null || after == null) {
      return null;
    } else if (before.layout().stride() != after.layout().stride()) {
      return "it has %d bytes before, and %d after"
          .formatted(before.layout().stride(), after.layout().stride());
    } else if (after.isConstant() && !before.isConstant()) {
      return "other modules may write it before, but it is a constant after";
    }
    // An optimiser may run constructors ahead of time, and so change the values of variables.
    boolean hasConstructors = modules.srcProgram.symbols().containsKey("@llvm.global_ctors");
    return hasConstructors && !before.isConstant() ? null : inInitialValue(src, tgt);
  }

  private @Nullable String inInitialValue(Operation src, Operation tgt) {
    try (ResourceMeter meter = ResourceMeter.unlimited(modules.budget)) {
      Pointer before = modules.srcProgram.addressOf(src);
      Pointer after = modules.tgtProgram.addressOf(tgt);
      StateRefinement state =
          new StateRefinement(
              snapshot(modules.srcProgram, before, meter),
              snapshot(modules.tgtProgram, after, meter),
              Tolerance.EXACT,
              0,
              modules);
      String difference =
          state.inObjects(requireNonNull(before.object()), requireNonNull(after.object()));
      return difference == null ? null : "at the start, " + difference;
    }
  }

  private static MemorySnapshot snapshot(Program program, Pointer root, ResourceMeter meter) {
    Machine machine = new Machine(program, new StandaloneEnvironment(program), meter);
    return new MemorySnapshot(machine, List.of(root), object -> false, false);
  }
}

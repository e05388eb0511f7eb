package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.StopException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Validates the functions that two modules share by differential testing. */
public final class TranslationValidator {
  /** The minimum number of steps for each function, however many there are. */
  private static final long MIN_STEPS = 10_000;

  private TranslationValidator() {}

  /** Validates the functions whose names are {@code chosen}, dividing the steps among them. */
  public static Validation of(
      ModulePair modules, Predicate<String> chosen, ValidationOptions options) {
    Map<String, Operation> src = definedIn(modules.srcProgram);
    Map<String, Operation> tgt = definedIn(modules.tgtProgram);
    List<String> shared = src.keySet().stream().filter(tgt::containsKey).filter(chosen).toList();
    long maxSteps = Math.max(MIN_STEPS, options.steps() / Math.max(1, shared.size()));
    List<FunctionVerdict> verdicts = new ArrayList<>();
    for (String name : shared) {
      Operation function = requireNonNull(src.get(name));
      verdicts.add(compare(modules, name, function, requireNonNull(tgt.get(name)), maxSteps));
    }
    return new Validation(verdicts, missingFrom(tgt, src), missingFrom(src, tgt), null);
  }

  /** Returns the name of a function as results show it, without its {@code @}. */
  public static String nameOf(Operation function) {
    return Program.nameOf(function).substring(1);
  }

  private static Map<String, Operation> definedIn(Program program) {
    Map<String, Operation> functions = new LinkedHashMap<>();
    for (Operation function : program.module().functions()) {
      functions.putIfAbsent(nameOf(function), function);
    }
    return functions;
  }

  private static List<String> missingFrom(Map<String, Operation> some, Map<String, Operation> all) {
    return all.keySet().stream().filter(name -> !some.containsKey(name)).toList();
  }

  private static FunctionVerdict compare(
      ModulePair modules, String name, Operation src, Operation tgt, long maxSteps) {
    FunctionVerdict found;
    try {
      found = new CounterexampleSearch(new FunctionPair(modules, src, tgt), maxSteps).run(name);
    } catch (StopException stop) {
      return FunctionVerdict.notRun(src, stop.at(src).describe(modules.src.notation()));
    }
    if (found.verdict() != Verdict.DIFFERS || !mayBeSpecialized(modules, src)) {
      return found;
    }
    String reason =
        found.reason()
            + ", but only this module can call the function, and it may never do so in this way";
    return new FunctionVerdict(
        name,
        Verdict.INCONCLUSIVE,
        false,
        found.runs(),
        found.blocksCovered(),
        found.blocks(),
        found.missed(),
        reason,
        found.input(),
        found.position());
  }

  /** Returns true if an optimiser could see all callers, and specialise the function for them. */
  private static boolean mayBeSpecialized(ModulePair modules, Operation function) {
    boolean isLocal =
        function.properties() instanceof FunctionHeader header
            ? header.linking().linkage().isLocal()
            : "private"
                .equals(SymbolTableCollection.stringOf(function, SymbolTableCollection.VISIBILITY));
    return modules.origin == ModulePair.Origin.ANY_COMPILER
        && isLocal
        && modules.uses().isReferenced(function);
  }
}

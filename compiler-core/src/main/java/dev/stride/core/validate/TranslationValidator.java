package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.StopException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Compares the functions that two modules share, and divides the request's steps among them. */
public final class TranslationValidator {
  /** The minimum number of steps for each function, however many there are. */
  private static final long MIN_STEPS = 10_000;

  /** Long runs may take this many times the steps, as theirs are quicker than those of set-up. */
  private static final int LONG_RUN_FACTOR = 3;

  private final ModulePair modules;
  private final ValidationOptions options;
  private final Map<String, FunctionVerdict> verdicts = new HashMap<>();

  /** The searches that wait for the steps which the short runs of all functions leave. */
  private final Deque<CounterexampleSearch> slow = new ArrayDeque<>();

  private long spent;

  private TranslationValidator(ModulePair modules, ValidationOptions options) {
    this.modules = modules;
    this.options = options;
  }

  /** Validates the functions whose names are {@code chosen}. */
  public static Validation of(
      ModulePair modules, Predicate<String> chosen, ValidationOptions options) {
    Map<String, Operation> src = definedIn(modules.srcProgram);
    Map<String, Operation> tgt = definedIn(modules.tgtProgram);
    List<String> shared = src.keySet().stream().filter(tgt::containsKey).filter(chosen).toList();
    TranslationValidator validator = new TranslationValidator(modules, options);
    long share = Math.max(MIN_STEPS, options.steps() / Math.max(1, shared.size()));
    for (String name : shared) {
      validator.start(requireNonNull(src.get(name)), requireNonNull(tgt.get(name)), share);
    }
    validator.finishSlowSearches();
    List<FunctionVerdict> all = new ArrayList<>();
    shared.forEach(name -> all.add(requireNonNull(validator.verdicts.get(name))));
    if (modules.origin == ModulePair.Origin.ANY_COMPILER) {
      all.addAll(new ExportedSymbols(modules).differences());
    }
    return new Validation(all, missingFrom(tgt, src), missingFrom(src, tgt), null);
  }

  private void start(Operation src, Operation tgt, long share) {
    CounterexampleSearch search;
    try {
      search = fuzz(new FunctionPair(modules, src, tgt, options, false), share);
    } catch (StopException stop) {
      verdicts.put(
          nameOf(src), FunctionVerdict.notRun(src, stop.at(src).describe(modules.src.notation())));
      return;
    }
    search.solve(share);
    if (search.needsLongRuns() && search.pair().dictionary.callsDefinitions) {
      search = withoutCallees(search, share);
    }
    if (search.needsLongRuns()) {
      slow.add(search);
    } else {
      finish(search);
    }
  }

  private CounterexampleSearch fuzz(FunctionPair pair, long share) {
    CounterexampleSearch search = new CounterexampleSearch(pair);
    search.fuzz(share);
    spent += search.spent();
    return search;
  }

  /**
   * Compares a slow function with its callees left out, since those have verdicts of their own.
   * Returns the given search if that settles nothing, as when callees have been inlined.
   */
  private CounterexampleSearch withoutCallees(CounterexampleSearch whole, long share) {
    CounterexampleSearch modular = fuzz(whole.pair().modular(), share);
    boolean agrees = modular.conclude().verdict() == Verdict.AGREED;
    // Our passes never look into a callee, so whatever this search finds is their doing.
    boolean isExact = modules.origin == ModulePair.Origin.OWN_PASSES;
    return agrees
            || (isExact
                && (modular.needsLongRuns() || modular.conclude().verdict() == Verdict.DIFFERS))
        ? modular
        : whole;
  }

  private void finishSlowSearches() {
    while (!slow.isEmpty()) {
      long share = (LONG_RUN_FACTOR * options.steps() - spent) / slow.size();
      CounterexampleSearch search = slow.remove();
      long before = search.spent();
      if (share > MIN_STEPS) {
        search.runAtLength(share);
      }
      spent += search.spent() - before;
      finish(search);
    }
  }

  private void finish(CounterexampleSearch search) {
    FunctionVerdict found = search.conclude();
    boolean isDoubtful =
        found.verdict() == Verdict.DIFFERS && modules.mayBeSpecialized(search.pair().src);
    verdicts.put(
        found.name(),
        isDoubtful
            ? found.asInconclusive(
                ", but only this module can call the function, and it may never do so in this way")
            : found);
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
}

package dev.stride.core.driver;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassManager;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.RemarkSelection;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Lists;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.ModulePair;
import dev.stride.core.validate.TranslationValidator;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.core.validate.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Compares the result of a pipeline with its input, and finds the pass behind a difference. */
record PassValidator(Workspace result, ValidationOptions options) {
  /** Compares the functions in the changed scopes, or all functions if nothing changed. */
  Validation validate(Set<Operation> changed) {
    result.progress().enter(Progress.Phase.EXECUTE);
    Set<Operation> chosen = new HashSet<>();
    (changed.isEmpty() ? result.modules().stream().map(IrModule::root) : changed.stream())
        .forEach(scope -> chosen.addAll(IrModule.functionsIn(scope)));
    return ifItFits(() -> compareAll(chosen), () -> notRun(chosen));
  }

  /** Runs {@code work} and frees its memory, or falls back if it exceeds the memory budget. */
  private <T> T ifItFits(Supplier<T> work, Supplier<T> fallback) {
    Budget budget = result.budget();
    long before = budget.memoryUsed();
    try {
      return work.get();
    } catch (InvalidInputException invalid) {
      if (invalid.code() != ErrorCode.TOO_LARGE) {
        throw invalid;
      }
      return fallback.get();
    } finally {
      budget.repayDownTo(0);
      budget.release(budget.memoryUsed() - before);
    }
  }

  private Validation notRun(Set<Operation> chosen) {
    String format = "a second copy of the module does not fit the memory budget of %d MiB";
    String reason = format.formatted(result.budget().memoryLimit() >> 20);
    List<FunctionVerdict> verdicts =
        result.modules().stream()
            .flatMap(module -> module.functions().stream())
            .filter(chosen::contains)
            .map(function -> FunctionVerdict.notRun(function, reason))
            .toList();
    return new Validation(verdicts, List.of(), List.of(), null);
  }

  private Validation compareAll(Set<Operation> chosen) {
    Workspace original = reread();
    List<FunctionVerdict> verdicts = new ArrayList<>();
    String pass = null;
    for (int chunk = 0; chunk < result.modules().size(); chunk++) {
      if (result.isRejected(result.modules().get(chunk))) {
        continue;
      }
      Set<String> names =
          result.modules().get(chunk).functions().stream()
              .filter(chosen::contains)
              .map(TranslationValidator::nameOf)
              .collect(Collectors.toSet());
      long steps = options.steps() * names.size() / Math.max(1, chosen.size());
      Validation found = compare(original, result, chunk, names, steps);
      verdicts.addAll(found.functions());
      if (pass == null && found.verdict() == Verdict.DIFFERS) {
        pass = blameIfItFits(original, chunk, found.worst().orElseThrow().name());
      }
    }
    return new Validation(verdicts, List.of(), List.of(), pass);
  }

  /** Parses the input again, without adding to the request's diagnostics and times. */
  private Workspace reread() {
    return new ModuleReader(result.job(), result.budget(), new Progress()).read();
  }

  private Validation compare(
      Workspace before, Workspace after, int chunk, Set<String> names, long steps) {
    try (ModulePair versions =
        new ModulePair(before.version(chunk), after.version(chunk), ModulePair.Origin.OWN_PASSES)) {
      return TranslationValidator.of(versions, names::contains, options.withSteps(steps));
    }
  }

  /** Returns the pass to blame, or all passes if there is no memory to find it. */
  private String blameIfItFits(Workspace original, int chunk, String function) {
    List<String> all = Lists.map(result.job().pipeline().steps(), step -> step.pass().name());
    return ifItFits(() -> blame(original, chunk, function), () -> String.join(",", all));
  }

  /** Replays the passes until the function differs, and returns the last that changed the IR. */
  private String blame(Workspace original, int chunk, String function) {
    CompileJob job = result.job();
    Workspace replay = reread();
    PassManager.Options passOptions =
        new PassManager.Options(
            job.has(Option.IGNORE_OPTNONE), false, RemarkSelection.NONE, false, null);
    String last = "";
    for (Pipeline.Step step : job.pipeline().steps()) {
      PassManager pass = new PassManager(replay, passOptions, replay.progress());
      pass.run(new Pipeline(List.of(step)), PassManager.Listener.NONE);
      if (!pass.changedScopes().isEmpty()) {
        last = step.pass().name();
        long steps = options.steps() / Byte.SIZE;
        Validation found = compare(original, replay, chunk, Set.of(function), steps);
        if (found.verdict() == Verdict.DIFFERS) {
          break;
        }
      }
    }
    return last;
  }
}

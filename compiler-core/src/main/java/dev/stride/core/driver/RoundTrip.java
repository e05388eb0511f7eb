package dev.stride.core.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.Spelling;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the input survives printing and reading, like {@code mlir-opt --verify-roundtrip}.
 */
record RoundTrip(Workspace workspace) {
  /** Returns what went wrong, or null if each module came back as it was. */
  @Nullable String findFault() {
    List<Set<Option>> forms =
        workspace.language() == Language.LLVM
            ? List.of(Set.of())
            : List.of(Set.of(), Set.of(Option.GENERIC));
    Budget budget = workspace.budget();
    for (IrModule module : workspace.modules()) {
      for (Set<Option> form : forms) {
        long before = budget.memoryUsed();
        String fault = findFault(module, form);
        budget.release(budget.memoryUsed() - before);
        if (fault != null) {
          return fault;
        }
      }
    }
    return null;
  }

  /** Each form is compared with itself, since custom syntax may leave out or fill in defaults. */
  private @Nullable String findFault(IrModule module, Set<Option> form) {
    String printed = print(module, form);
    byte[] text = printed.getBytes(UTF_8);
    workspace.budget().allocate(4L * text.length);
    try {
      CompileJob again = job(new SourceText(text), Set.of());
      IrModule reread =
          new ModuleReader(again, workspace.budget(), new Progress()).read().modules().get(0);
      String second = print(reread, form);
      return second.equals(printed)
          ? null
          : "the IR changes when it is printed and read again, first in the line '%s'"
              .formatted(firstChangedLine(printed, second));
    } catch (InvalidInputException invalid) {
      if (invalid.code() == ErrorCode.TOO_LARGE) {
        throw invalid;
      }
      return "the printed IR cannot be read again: " + invalid.getMessage();
    }
  }

  private static String firstChangedLine(String before, String after) {
    Iterator<String> others = after.lines().iterator();
    return before
        .lines()
        .filter(line -> !others.hasNext() || !others.next().equals(line))
        .findFirst()
        .map(line -> Spelling.abbreviate(line.strip()))
        .orElse("");
  }

  private String print(IrModule module, Set<Option> form) {
    Syntax syntax = Syntax.of(workspace.language(), job(SourceText.of(""), form));
    return syntax.print(List.of(module), any -> false, workspace.budget()).toString();
  }

  private CompileJob job(SourceText text, Set<Option> options) {
    return new CompileJob(text, "", workspace.language(), new Pipeline(List.of()), options);
  }
}

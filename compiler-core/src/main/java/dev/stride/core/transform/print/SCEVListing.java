package dev.stride.core.transform.print;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVPrinter;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.BackedgeTakenInfo;
import dev.stride.core.analysis.scev.ExitLimit;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassContext;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import dev.stride.core.support.TextBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints the text of {@link PrintScalarEvolution}. */
final class SCEVListing {
  /** LLVM's {@code LoopDisposition} of a SCEV in a loop, ordered from best to worst. */
  private enum Disposition {
    INVARIANT("Invariant"),
    COMPUTABLE("Computable"),
    VARIANT("Variant");

    final String word;

    Disposition(String word) {
      this.word = word;
    }
  }

  private final ScalarEvolution evolution;
  private final Notation notation;
  private final Budget budget;
  private final TextBuffer out;
  private final SCEVPrinter spelling;

  SCEVListing(ScalarEvolution evolution, PassContext context) {
    this.evolution = evolution;
    this.notation = context.notation();
    this.budget = context.ir().budget();
    this.out = context.output();
    this.spelling = new SCEVPrinter(evolution.algebra(), notation, out);
  }

  void print(Operation function, List<LocalValue> values) {
    String name = notation.functionName(function);
    String symbol =
        function.properties() instanceof FunctionHeader header
            ? notation.describe(header.address())
            : "@" + name;
    out.append("Printing analysis 'Scalar Evolution Analysis' for function '")
        .appendUnicode(name)
        .append("':\n");
    out.append("Classifying expressions for: ").appendUnicode(symbol).append('\n');
    values.forEach(this::printValue);
    out.append("Determining loop execution counts for: ").appendUnicode(symbol).append('\n');
    evolution.nest().innermostFirst().forEach(this::printLoop);
  }

  private void printValue(LocalValue value) {
    notation.writeDefinition(value, out);
    out.append("\n  -->  ");
    if (!evolution.describes(value)) {
      notation.write(value, out);
      out.append(" U: full-set S: full-set\n");
      return;
    }
    SCEV expression = evolution.of(value);
    NestedLoop loop = evolution.loopOf(value);
    spelling.writeWithRanges(expression);
    SCEV here = evolution.atScope(expression, loop);
    if (here != expression) {
      out.append("  -->  ");
      spelling.writeWithRanges(here);
    }
    if (loop != null) {
      out.append("\t\tExits: ");
      printOr(evolution.exitValue(expression, loop), "<<Unknown>>");
      printDispositions(expression, loop);
    }
    out.append('\n');
  }

  private void printOr(@Nullable SCEV expression, String otherwise) {
    if (expression == null) {
      out.append(otherwise);
    } else {
      spelling.write(expression);
    }
  }

  private void printDispositions(SCEV expression, NestedLoop own) {
    out.append("\t\tLoopDispositions: { ");
    for (NestedLoop loop = own; loop != null; loop = loop.parent()) {
      printDisposition(expression, loop, loop == own ? "" : ", ");
    }
    evolution.nest().inside(own).forEach(loop -> printDisposition(expression, loop, ", "));
    out.append(" }");
  }

  private void printDisposition(SCEV expression, NestedLoop loop, String separator) {
    out.append(separator)
        .appendUnicode(spelling.nameOf(loop))
        .append(": ")
        .append(dispositionOf(expression, loop).word);
  }

  private Disposition dispositionOf(SCEV expression, NestedLoop loop) {
    budget.tick();
    if (expression.isInvariantIn(loop)) {
      return Disposition.INVARIANT;
    } else if (expression.is(Kind.ADD_REC)) {
      return expression.loop() == loop ? Disposition.COMPUTABLE : Disposition.VARIANT;
    } else if (expression.is(Kind.UNKNOWN)) {
      return loop.contains(evolution.loopOf(expression.value()))
          ? Disposition.VARIANT
          : Disposition.INVARIANT;
    }
    return Collections.max(Lists.map(expression.operands(), each -> dispositionOf(each, loop)));
  }

  private void printLoop(NestedLoop loop) {
    BackedgeTakenInfo counts = evolution.counts(loop);
    boolean hasOneExit = counts.exits().size() == 1 || loop.shape() instanceof NestedLoop.Counting;
    startLine(loop).append(hasOneExit ? "" : "<multiple exits> ");
    printTotal("", counts.exact());
    printExits(counts, "", ExitLimit::exact);
    startLine(loop);
    printTotal("constant max ", counts.total().constantMax());
    startLine(loop);
    printTotal("symbolic max ", counts.total().symbolicMax());
    printExits(counts, "symbolic max ", ExitLimit::symbolicMax);
    if (counts.exact() != null) {
      startLine(loop).append("Trip multiple is ").append(counts.tripMultiple()).append('\n');
    }
  }

  private TextBuffer startLine(NestedLoop loop) {
    return out.append("Loop ").appendUnicode(spelling.nameOf(loop)).append(": ");
  }

  private void printTotal(String sort, @Nullable SCEV count) {
    if (count == null) {
      out.append("Unpredictable ").append(sort).append("backedge-taken count.");
      out.append(sort.isEmpty() ? "\n" : " \n");
    } else {
      out.append(sort).append("backedge-taken count is ");
      printCount(count);
    }
  }

  private void printExits(
      BackedgeTakenInfo counts, String sort, Function<ExitLimit, @Nullable SCEV> part) {
    if (counts.exits().size() > 1) {
      for (Map.Entry<Block, ExitLimit> exit : counts.exits().entrySet()) {
        String name = notation.describe(exit.getKey());
        out.append("  ").append(sort).append("exit count for ");
        out.appendUnicode(name.startsWith("%") ? name.substring(1) : name).append(": ");
        printCount(part.apply(exit.getValue()));
      }
    }
  }

  private void printCount(@Nullable SCEV count) {
    if (count != null && count.isConstant()) {
      out.append('i').append(count.width()).append(' ');
    }
    printOr(count, "***COULDNOTCOMPUTE***");
    out.append('\n');
  }
}

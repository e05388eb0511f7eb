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

  private final ScalarEvolution scev;
  private final Notation notation;
  private final Budget budget;
  private final TextBuffer out;
  private final SCEVPrinter printer;

  SCEVListing(ScalarEvolution scev, PassContext context) {
    this.scev = scev;
    this.notation = context.notation();
    this.budget = context.ir().budget();
    this.out = context.output();
    this.printer = new SCEVPrinter(scev.factory(), notation, out);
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
    scev.nest().innermostFirst().forEach(this::printLoop);
  }

  private void printValue(LocalValue value) {
    notation.writeDefinition(value, out);
    out.append("\n  -->  ");
    if (!scev.isSCEVable(value)) {
      notation.write(value, out);
      out.append(" U: full-set S: full-set\n");
      return;
    }
    SCEV expr = scev.of(value);
    NestedLoop loop = scev.loopOf(value);
    printer.writeWithRanges(expr);
    SCEV here = scev.atScope(expr, loop);
    if (here != expr) {
      out.append("  -->  ");
      printer.writeWithRanges(here);
    }
    if (loop != null) {
      out.append("\t\tExits: ");
      printOr(scev.exitValue(expr, loop), "<<Unknown>>");
      printDispositions(expr, loop);
    }
    out.append('\n');
  }

  private void printOr(@Nullable SCEV expr, String otherwise) {
    if (expr == null) {
      out.append(otherwise);
    } else {
      printer.write(expr);
    }
  }

  private void printDispositions(SCEV expr, NestedLoop own) {
    out.append("\t\tLoopDispositions: { ");
    for (NestedLoop loop = own; loop != null; loop = loop.parent()) {
      printDisposition(expr, loop, loop == own ? "" : ", ");
    }
    scev.nest().inside(own).forEach(loop -> printDisposition(expr, loop, ", "));
    out.append(" }");
  }

  private void printDisposition(SCEV expr, NestedLoop loop, String separator) {
    out.append(separator)
        .appendUnicode(printer.nameOf(loop))
        .append(": ")
        .append(dispositionOf(expr, loop).word);
  }

  private Disposition dispositionOf(SCEV expr, NestedLoop loop) {
    budget.tick();
    if (expr.isInvariantIn(loop)) {
      return Disposition.INVARIANT;
    } else if (expr.is(Kind.ADD_REC)) {
      return expr.loop() == loop ? Disposition.COMPUTABLE : Disposition.VARIANT;
    } else if (expr.is(Kind.UNKNOWN)) {
      return loop.contains(scev.loopOf(expr.value())) ? Disposition.VARIANT : Disposition.INVARIANT;
    }
    return Collections.max(Lists.map(expr.operands(), each -> dispositionOf(each, loop)));
  }

  private void printLoop(NestedLoop loop) {
    BackedgeTakenInfo counts = scev.backedgeTakenInfo(loop);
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
    return out.append("Loop ").appendUnicode(printer.nameOf(loop)).append(": ");
  }

  private void printTotal(String prefix, @Nullable SCEV count) {
    if (count == null) {
      out.append("Unpredictable ").append(prefix).append("backedge-taken count.");
      out.append(prefix.isEmpty() ? "\n" : " \n");
    } else {
      out.append(prefix).append("backedge-taken count is ");
      printCount(count);
    }
  }

  private void printExits(
      BackedgeTakenInfo counts, String prefix, Function<ExitLimit, @Nullable SCEV> part) {
    if (counts.exits().size() > 1) {
      for (Map.Entry<Block, ExitLimit> exit : counts.exits().entrySet()) {
        String name = notation.describe(exit.getKey());
        out.append("  ").append(prefix).append("exit count for ");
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

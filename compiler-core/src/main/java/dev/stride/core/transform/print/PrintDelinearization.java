package dev.stride.core.transform.print;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.algebra.SCEVPrinter;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints the array subscripts behind each load and store in a loop, as opt does.
 *
 * <pre>
 * Inst:  store i32 1, ptr %p, align 4
 * AccessFunction: {{160,+,80}&lt;%i&gt;,+,4}&lt;%j&gt;
 * Base offset: %A
 * ArrayDecl[UnknownSize][20] with elements of 4 bytes.
 * ArrayRef[{2,+,1}&lt;%i&gt;][{0,+,1}&lt;%j&gt;]
 * Delinearization validation: Succeeded
 * </pre>
 */
public final class PrintDelinearization implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      DataNames.define(
          "print<delinearization>",
          "Prints the array subscripts behind each load and store in a loop.",
          PrintDelinearization::new);

  private final boolean postedNames;

  private PrintDelinearization(boolean postedNames) {
    this.postedNames = postedNames;
  }

  @Override
  public void run(Operation function, PassContext context) {
    Notation notation = context.notation();
    context
        .output()
        .append("Printing analysis 'Delinearization' for function '")
        .appendUnicode(notation.functionName(function))
        .append("':");
    try (ScalarEvolution evolution = new ScalarEvolution(function, context.analyses())) {
      List<LoopAccess> accesses =
          new DependenceAnalysis(function, evolution)
              .accesses().stream()
                  .filter(
                      access ->
                          !access.loops().isEmpty()
                              && (access.array() != null || access.subscripts() != null))
                  .toList();
      SCEVPrinter spelling = new SCEVPrinter(evolution.algebra(), notation, context.output());
      for (LoopAccess access : accesses) {
        ArrayReport report = ArrayReport.of(access, evolution);
        print(access, report, spelling, context);
        remark(access, report, evolution, context);
      }
      context.output().append(accesses.isEmpty() ? "\n" : "");
      context.publish(
          function,
          () ->
              Map.of(
                  "accesses",
                  accesses.stream()
                      .map(access -> ArrayReport.asData(access, evolution, context, postedNames))
                      .toList()));
    }
  }

  private static void print(
      LoopAccess access, @Nullable ArrayReport report, SCEVPrinter spelling, PassContext context) {
    TextBuffer out = context.output().append("\nInst:");
    context.notation().write(access.op(), out);
    ArrayAccess array = access.array();
    if (array != null) {
      out.append("\nAccessFunction: ");
      spelling.write(array.function());
    }
    if (report == null) {
      out.append("\nfailed to delinearize\n");
      return;
    }
    out.append("\nBase offset: ");
    if (array != null) {
      spelling.write(array.base());
    } else {
      context.notation().write(access.address(), out);
    }
    printBrackets("\nArrayDecl[UnknownSize]", report.sizes(), spelling, out);
    String element =
        array != null
            ? array.elementSize() + " bytes"
            : "type " + context.notation().describe(MemRefType.of(access.address()).element());
    printBrackets(
        " with elements of " + element + ".\nArrayRef",
        new ArrayList<@Nullable SCEV>(report.subscripts()),
        spelling,
        out);
    out.append("\nDelinearization validation: ")
        .append(report.isValid() ? "Succeeded\n" : "Failed\n");
  }

  private static void printBrackets(
      String opening, List<@Nullable SCEV> parts, SCEVPrinter spelling, TextBuffer out) {
    out.appendUnicode(opening);
    for (SCEV part : parts) {
      out.append(part == null ? "[UnknownSize" : "[");
      if (part != null) {
        spelling.write(part);
      }
      out.append(']');
    }
  }

  private static void remark(
      LoopAccess access,
      @Nullable ArrayReport report,
      ScalarEvolution evolution,
      PassContext context) {
    if (report == null) {
      context.declined(
          access.op(),
          "no-shape",
          "this %s has no shape: the steps of its address give no sizes",
          access.op());
      return;
    }
    Function<Value, String> names = context.notation()::describeAsPosted;
    SCEVInfixPrinter spelling =
        new SCEVInfixPrinter(evolution.algebra(), context.notation(), names);
    Notation.Deferred shape =
        new Notation.Deferred(
            () -> report.describe(ArrayReport.baseOf(access, spelling, names), spelling));
    if (report.isValid()) {
      context.applied(access.op(), "shape", "this %s accesses %s", access.op(), shape);
    } else {
      context.declined(
          access.op(),
          "invalid-shape",
          "this %s may access %s, but a subscript may leave its row or the offset overflow",
          access.op(),
          shape);
    }
  }
}

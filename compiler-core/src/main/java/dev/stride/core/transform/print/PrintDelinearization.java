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
      PostedNamesOption.define(
              "print<delinearization>",
              "Prints the array subscripts behind each load and store in a loop.",
              PrintDelinearization::new)
          .local();

  private final boolean postedNames;

  private PrintDelinearization(boolean postedNames) {
    this.postedNames = postedNames;
  }

  @Override
  public void run(Operation function, PassContext context) {
    Notation notation = context.notation();
    TextBuffer out = context.output().append("Printing analysis 'Delinearization' for function '");
    out.appendUnicode(notation.functionName(function)).append("':");
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      List<LoopAccess> accesses =
          new DependenceAnalysis(function, scev)
              .accesses().stream()
                  .filter(access -> !access.loops().isEmpty())
                  .filter(access -> access.array() != null || access.subscripts() != null)
                  .toList();
      SCEVPrinter printer = new SCEVPrinter(scev.factory(), notation, out);
      for (LoopAccess access : accesses) {
        ArrayReport report = ArrayReport.of(access, scev);
        print(access, report, printer, context);
        remark(access, report, scev, context);
      }
      out.append(accesses.isEmpty() ? "\n" : "");
      context.publish(
          function,
          () -> Map.of("accesses", ArrayReport.asData(accesses, scev, context, postedNames)));
    }
  }

  private static void print(
      LoopAccess access, @Nullable ArrayReport report, SCEVPrinter printer, PassContext context) {
    TextBuffer out = context.output().append("\nInst:");
    context.notation().write(access.op(), out);
    ArrayAccess array = access.array();
    if (array != null) {
      out.append("\nAccessFunction: ");
      printer.write(array.function());
    }
    if (report == null) {
      out.append("\nfailed to delinearize\n");
      return;
    }
    out.append("\nBase offset: ");
    String element;
    if (array != null) {
      printer.write(array.base());
      element = array.elementSize() + " bytes";
    } else {
      Value memref = access.address();
      context.notation().write(memref, out);
      element = "type " + context.notation().describe(MemRefType.of(memref).element());
    }
    printBrackets("\nArrayDecl[UnknownSize]", report.sizes(), printer, out);
    List<@Nullable SCEV> subscripts = new ArrayList<>(report.subscripts());
    printBrackets(" with elements of " + element + ".\nArrayRef", subscripts, printer, out);
    out.append("\nDelinearization validation: ")
        .append(report.isValid() ? "Succeeded\n" : "Failed\n");
  }

  private static void printBrackets(
      String opening, List<@Nullable SCEV> parts, SCEVPrinter printer, TextBuffer out) {
    out.appendUnicode(opening);
    for (SCEV part : parts) {
      out.append(part == null ? "[UnknownSize" : "[");
      if (part != null) {
        printer.write(part);
      }
      out.append(']');
    }
  }

  private static void remark(
      LoopAccess access, @Nullable ArrayReport report, ScalarEvolution scev, PassContext context) {
    Operation op = access.op();
    if (report == null) {
      context.declined(
          op, "no-shape", "this %s has no shape: the steps of its address give no sizes", op);
      return;
    }

    SCEVInfixPrinter printer = new SCEVInfixPrinter(scev.factory(), context.notation(), true);
    Notation.Deferred shape =
        new Notation.Deferred(() -> report.describe(ArrayReport.baseOf(access, printer), printer));
    if (report.isValid()) {
      context.applied(op, "shape", "this %s accesses %s", op, shape);
    } else {
      context.declined(
          op,
          "invalid-shape",
          "this %s may access %s, but a subscript may leave its row or the offset overflow",
          op,
          shape);
    }
  }
}

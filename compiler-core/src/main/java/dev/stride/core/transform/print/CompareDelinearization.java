package dev.stride.core.transform.print;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.array.DelinearizedAccess;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lists the accesses whose shape from addrec steps differs from the shape that their GEP type
 * suggests. Only this pass delinearizes by type, since a type merely spells a multiplication.
 *
 * <pre>
 * getelementptr [8 x [20 x i32]], ptr %A, i64 0, i64 %i, i64 %j      same-shape
 * getelementptr i8, ptr %A, i64 %offset                              steps-only
 * </pre>
 */
public final class CompareDelinearization implements Pass.OnFunctions {
  private static final String SAME = "same-shape";
  private static final String DIFFERENT = "different-shapes";
  private static final String STEPS = "steps-only";
  private static final String TYPES = "types-only";
  private static final String NEITHER = "neither";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "compare-delinearization",
          PassDefinition.Role.PRINT,
          "Lists the accesses whose shape from steps differs from their shape from types.",
          CompareDelinearization::new,
          SAME,
          DIFFERENT,
          STEPS,
          TYPES,
          NEITHER);

  @Override
  public void run(Operation function, PassContext context) {
    context.output().append("Comparing delinearizations for function '");
    context.output().appendUnicode(context.notation().functionName(function)).append("':\n");
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      SCEVInfixPrinter printer = new SCEVInfixPrinter(scev.factory(), context.notation(), true);
      for (LoopAccess access : new DependenceAnalysis(function, scev).accesses()) {
        ArrayAccess array = access.array();
        if (array != null && !access.loops().isEmpty()) {
          compare(
              access.op(),
              valid(array.delinearize()),
              valid(fromType(access.op(), array, scev)),
              shape -> describe(shape, array, printer),
              context);
        }
      }
    }
  }

  private static @Nullable DelinearizedAccess valid(@Nullable DelinearizedAccess shape) {
    return (shape != null && shape.isValid()) ? shape : null;
  }

  private static String describe(
      @Nullable DelinearizedAccess shape, ArrayAccess array, SCEVInfixPrinter printer) {
    return shape == null
        ? "no valid shape"
        : new ArrayReport(new ArrayList<>(shape.sizes()), shape.subscripts(), true)
            .describe(printer.of(array.base()), printer);
  }

  private static void compare(
      Operation op,
      @Nullable DelinearizedAccess bySteps,
      @Nullable DelinearizedAccess byType,
      Function<@Nullable DelinearizedAccess, String> printer,
      PassContext context) {
    String withoutType = (bySteps == null || bySteps.sizes().isEmpty()) ? NEITHER : STEPS;
    String outcome =
        byType == null
            ? withoutType
            : bySteps == null ? TYPES : byType.equals(bySteps) ? SAME : DIFFERENT;
    context.count(outcome, 1);
    if (!outcome.equals(SAME) && !outcome.equals(NEITHER)) {
      String both =
          "steps give " + printer.apply(bySteps) + "; the type gives " + printer.apply(byType);
      context.notation().write(op, context.output().append(outcome).append(':'));
      context.output().append("\n  ").appendUnicode(both).append('\n');
      context.applied(op, outcome, "%s", both);
    }
  }

  /** Returns the shape given by one GEP from the base, through arrays only, or else null. */
  private static @Nullable DelinearizedAccess fromType(
      Operation op, ArrayAccess array, ScalarEvolution scev) {
    if (!(Formula.of(Accesses.address(op)) instanceof Formula.GEP address)
        || array.elementSize() == 0
        || !address.inputs().stream().allMatch(scev::isSCEVable)
        || scev.of(address.inputs().get(0)) != array.base()) {
      return null;
    }
    SCEVFactory factory = scev.factory();
    int width = array.function().width();
    List<SCEV> sizes = new ArrayList<>();
    List<SCEV> subscripts = new ArrayList<>();
    Type type = address.source();
    for (Value index : address.inputs().subList(1, address.inputs().size())) {
      if (!subscripts.isEmpty()) {
        if (!(type instanceof ArrayType row)) {
          return null;
        }
        sizes.add(factory.constant(width, row.length()));
        type = row.element();
      }
      SCEV subscript = scev.atScope(scev.of(index), scev.nest().loopOf(op.block()));
      subscripts.add(factory.resize(subscript, width, true));
    }
    int first = (!sizes.isEmpty() && subscripts.get(0).isConstant(0)) ? 1 : 0;
    boolean fits =
        sizes.size() > first
            && Sizing.of(type) == Sizing.FIXED
            && scev.layout().allocSize(type) == array.elementSize();
    return fits
        ? array.validated(
            sizes.subList(first, sizes.size()), subscripts.subList(first, subscripts.size()))
        : null;
  }
}

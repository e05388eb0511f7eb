package dev.stride.core.transform.print;

import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.arith.ComparisonOps;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints the SCEV of each value and the backedge-taken counts of each loop, as opt does.
 *
 * <pre>
 *   %i = phi i32 [ 2, %entry ], [ %i.next, %loop ]
 *   --&gt;  {2,+,3}&lt;nuw&gt;&lt;nsw&gt;&lt;%loop&gt; U: [2,30) S: [2,30)    Exits: 29    LoopDispositions: { %loop: Computable }
 * Loop %loop: backedge-taken count is i32 9
 * </pre>
 */
public final class PrintScalarEvolution implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      PostedNamesOption.define(
              "print<scalar-evolution>",
              "Prints the closed form and range of each integer and pointer, and the counts of each loop.",
              PrintScalarEvolution::new)
          .local();

  private final boolean postedNames;

  private PrintScalarEvolution(boolean postedNames) {
    this.postedNames = postedNames;
  }

  @Override
  public void run(Operation function, PassContext context) {
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      List<LocalValue> values = new ArrayList<>();
      collect(function.body(), values);
      new SCEVListing(scev, context).print(function, values);
      values.removeIf(value -> !scev.isSCEVable(value));
      SCEVReport report = new SCEVReport(scev, context, values, postedNames);
      report.remark();
      context.publish(function, report::asData);
    }
  }

  /** Collects the listed values in program order, except the function's arguments. */
  private static void collect(Region region, List<LocalValue> values) {
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      if (block != region.entry() || !(region.parentOp().kind() instanceof FunctionLike)) {
        for (LocalValue argument : block.arguments()) {
          if (isListed(argument)) {
            values.add(argument);
          }
        }
      }
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        region.context().budget().tick();
        for (int index = 0; index < op.numResults(); index++) {
          if (isListed(op.result(index))) {
            values.add(op.result(index));
          }
        }
        for (int index = 0;
            index < op.regions().size() && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE);
            index++) {
          collect(op.regions().get(index), values);
        }
      }
    }
  }

  private static boolean isListed(LocalValue value) {
    if (!(value.type() instanceof IntegralType integral)) {
      return value.type() instanceof PointerType;
    }
    Operation op = value.definingOp();
    return integral.width() != 1
        || op == null
        || !(op.kind() instanceof CompareOp
            || Formula.of(value) instanceof Formula.Comparison
            || op.kind() == ComparisonOps.CMPF);
  }
}

package dev.stride.core.polyhedral.codegen.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Puts the new version of each SCoP of a function in an {@code scf.if}, with the original in its
 * other arm. Where the check is known to hold, the new version replaces the original.
 */
public final class NestGeneration {
  /**
   * The attribute of a function that has been regenerated. Doing so again would only multiply its
   * versions.
   */
  private static final String OPTIMIZED = "polly.optimized";

  /** The attribute of the {@code scf.if} that chooses between the new version and the original. */
  private static final String VERSIONED = "polly.versioned";

  /** The attribute of the outermost operations with regions in a version that needs no check. */
  private static final String GENERATED = "polly.generated";

  private static final long MAX_PANEL_BYTES = 256L << 20;

  /**
   * What to generate for one SCoP.
   *
   * @param isWorthwhile when the new version is the faster one
   * @param expanded the length of each expanded scalar
   * @param vectorBytes the width of vectors in innermost loops, or 0 for none
   * @param guardsThreads whether a parallel loop gets a sequential twin for small sizes
   */
  public record Plan(
      StructuredScop scop,
      List<Ast> loops,
      Constraint isWorthwhile,
      Map<Scalar, Integer> expanded,
      int vectorBytes,
      boolean guardsThreads) {}

  private final Plan plan;
  private final Rewriter rewriter;
  private final boolean keepsOriginal;
  private final Operation conditional;

  public static boolean isOptimized(Operation function) {
    return function.discardableAttrs().stream().anyMatch(each -> each.name().is(OPTIMIZED));
  }

  public static void emit(Operation function, List<Plan> plans, Rewriter rewriter) {
    if (plans.isEmpty()) {
      return;
    }
    // A model may name the results of another SCoP, so those are replaced only when all code
    // exists.
    Lists.map(plans, plan -> new NestGeneration(plan, rewriter))
        .forEach(NestGeneration::replaceOriginal);
    mark(function, OPTIMIZED, rewriter);
  }

  private static void mark(Operation op, String name, Rewriter rewriter) {
    NamedAttribute mark =
        new NamedAttribute(rewriter.context().names().intern(name), UnitAttribute.UNIT);
    op.setDiscardableAttrs(
        Stream.concat(op.discardableAttrs().stream(), Stream.of(mark))
            .sorted(Comparator.comparing(NamedAttribute::name, Name::compare))
            .toList());
  }

  /** Generates the check and the new version, before the original. */
  private NestGeneration(Plan plan, Rewriter rewriter) {
    this.plan = plan;
    this.rewriter = rewriter;
    StructuredScop scop = plan.scop;
    scop.mapping().values().hoisted().forEach(op -> rewriter.moveBefore(scop.entry(), op));
    Preheader preheader = new Preheader(scop, rewriter);
    Constraint check = scop.model().condition().and(panelsFit(plan));
    this.keepsOriginal = !check.equals(Constraint.of(true));
    Value passes = preheader.test(check);
    if (keepsOriginal && !plan.isWorthwhile.equals(Constraint.of(true))) {
      passes =
          preheader.builder.binary(
              IntegerOperator.AND, passes, preheader.heuristic(plan.isWorthwhile));
    }
    OperationState state = Preheader.newState("scf.if", preheader.builder).operands(passes);
    this.conditional = preheader.builder.create(state.types("results", Values.types(escapes())));
    preheader.builder.before(conditional);
    StructuredBuilder code = new StructuredBuilder(scop, preheader, rewriter);
    code.fillArm(conditional, 0, new AstNodeBuilder(plan, code)::emit);
  }

  /** Returns one kernel for each statement that has any in some nodes. */
  static List<MicroKernel> kernelsIn(List<Ast> nodes) {
    Map<ScopStmt, MicroKernel> kernels = new LinkedHashMap<>();
    nodes.stream()
        .flatMap(Ast::nodes)
        .filter(MicroKernel.class::isInstance)
        .map(MicroKernel.class::cast)
        .forEach(kernel -> kernels.put(kernel.statement(), kernel));
    return List.copyOf(kernels.values());
  }

  private static Constraint panelsFit(Plan plan) {
    Polynomial bytes = Polynomial.ZERO;
    for (MicroKernel kernel : kernelsIn(plan.loops)) {
      MicroKernel.Packing packing = kernel.packing();
      if (packing != null) {
        long lanes =
            (long) packing.rows().count() * kernel.shape().rows()
                + (long) packing.columns().count() * kernel.shape().columns();
        bytes = bytes.plus(packing.maxSteps().times(lanes * Long.BYTES));
      }
    }
    return new PolynomialBounds(Map.of())
        .simplify(Constraint.atLeast(Polynomial.of(MAX_PANEL_BYTES), bytes));
  }

  private List<Value> escapes() {
    return List.copyOf(plan.scop.mapping().scalars().escapes().keySet());
  }

  private void replaceOriginal() {
    Block otherwise = new Block(rewriter.context());
    conditional.regions().get(1).append(otherwise);
    plan.scop.region().stream()
        .filter(op -> !plan.scop.mapping().values().hoisted().contains(op))
        .forEach(op -> rewriter.moveToEnd(otherwise, op));
    List<Value> escapes = escapes();
    for (int at = 0; at < escapes.size(); at++) {
      Value result = conditional.result(at);
      for (OpOperand use : ((LocalValue) escapes.get(at)).uses()) {
        if (!conditional.isProperAncestor(use.owner())) {
          rewriter.modify(use.owner(), () -> use.owner().setOperand(use.operandNumber(), result));
        }
      }
    }
    OpBuilder.arith(rewriter)
        .atEnd(otherwise)
        .at(conditional)
        .create(ScfDialect.YIELD.newState(rewriter.context()).operands("operands", escapes));
    if (keepsOriginal) {
      mark(conditional, VERSIONED, rewriter);
    } else {
      for (Operation op = conditional.body().entry().front(); op != null; op = op.nextNode()) {
        if (!op.regions().isEmpty()) {
          mark(op, GENERATED, rewriter);
        }
      }
      Operation truth = requireNonNull(conditional.operand(0).definingOp());
      rewriter.replaceOp(
          conditional,
          rewriter.inlineBlockBefore(conditional, conditional.body().entry(), List.of()));
      rewriter.erase(truth);
    }
  }
}

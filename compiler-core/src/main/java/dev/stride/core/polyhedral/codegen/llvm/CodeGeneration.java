package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds a generated version beside each SCoP of a function, behind a run-time check, like Polly's
 * {@code CodeGeneration}. It cannot decline: all checks have been made before.
 */
public final class CodeGeneration {
  /** Marks a function as optimised, so that later runs leave both versions alone. */
  public static final LlvmAttribute OPTIMIZED =
      LlvmAttribute.of(AttributeKind.STRING, "\"polly-optimized\"");

  /**
   * A SCoP and the AST to generate for it.
   *
   * @param isWorthwhile the condition on the parameters under which it is worth running
   * @param expanded the number of elements of each scalar that is expanded to an array
   * @param annotates whether accesses get alias scopes and access groups
   */
  public record Plan(
      ExtractedScop scop,
      List<Ast> loops,
      Constraint isWorthwhile,
      Map<Scalar, Integer> expanded,
      IntrinsicCalls intrinsics,
      boolean annotates,
      CheckObserver observer) {
    List<MicroKernel> kernels() {
      return loops.stream()
          .flatMap(Ast::nodes)
          .filter(MicroKernel.class::isInstance)
          .map(MicroKernel.class::cast)
          .toList();
    }

    boolean hasThreads() {
      return loops.stream()
          .flatMap(Ast::nodes)
          .anyMatch(node -> node instanceof Ast.For loop && loop.threads() != null);
    }
  }

  private CodeGeneration() {}

  public static void emit(Operation function, List<Plan> plans, Rewriter rewriter) {
    if (plans.isEmpty()) {
      return;
    }
    plans.forEach(plan -> removeLifetimes(plan.scop.region(), rewriter));
    List<RegionVersioning.ExitEdge> exits =
        Lists.map(plans, plan -> RegionVersioning.simplifyExit(plan.scop.region(), rewriter));
    mark(function, plans, rewriter);
    Map<Value, Value> escapes = new HashMap<>();
    for (int index = 0; index < plans.size(); index++) {
      Plan plan = plans.get(index);
      RegionVersioning versioning =
          new RegionVersioning(plan.scop.region(), exits.get(index), rewriter);
      new AstNodeBuilder(plan, versioning, escapes, rewriter).emit();
    }
  }

  private static void mark(Operation function, List<Plan> plans, Rewriter rewriter) {
    FunctionHeader header = FunctionHeader.of(function);
    AttributeSet attributes = header.signature().function().with(OPTIMIZED);
    long bits = plans.stream().mapToLong(CodeGeneration::widestVector).max().orElse(0);
    // Without this, the back end would split a vector that is wider than it prefers.
    String legal = attributes.findString("min-legal-vector-width");
    if (legal != null && legal.matches("\\d{1,9}") && Long.parseLong(legal) < bits) {
      attributes =
          attributes.with(
              LlvmAttribute.of(AttributeKind.STRING, "\"min-legal-vector-width\"=\"" + bits + '"'));
    }
    FunctionHeader marked = header.withSignature(header.signature().withFunction(attributes));
    rewriter.modify(() -> function.setProperties(marked));
  }

  private static long widestVector(Plan plan) {
    return plan.kernels().stream()
        .mapToLong(
            kernel ->
                (long) Byte.SIZE
                    * kernel.shape().lanes()
                    * kernel.statement().accesses().stream()
                        .mapToLong(access -> access.length().constant().longValue())
                        .max()
                        .orElse(0))
        .max()
        .orElse(0);
  }

  /** Erases lifetime markers. In one version alone, they would let LLVM reuse a live slot. */
  private static void removeLifetimes(ScopRegion region, Rewriter rewriter) {
    Set<LocalValue> marked = new LinkedHashSet<>();
    for (Block block : region.blocks()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        if (Calls.isLifetimeMarker(op)) {
          op.operands().stream()
              .filter(OpResult.class::isInstance)
              .forEach(value -> marked.add((LocalValue) value));
        }
      }
    }
    for (LocalValue value : marked) {
      value.uses().stream()
          .map(OpOperand::owner)
          .filter(Calls::isLifetimeMarker)
          .forEach(rewriter::erase);
    }
  }
}

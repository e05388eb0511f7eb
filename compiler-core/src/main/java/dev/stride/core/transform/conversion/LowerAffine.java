package dev.stride.core.transform.conversion;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.affine.AffineComposition;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.AffineOverflow;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.OperationFolder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.canonical.AffineFolds;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * MLIR's {@code lower-affine} pass. It replaces each operation of {@code affine} by some of {@code
 * arith}, {@code scf}, {@code memref} and {@code vector}.
 *
 * <pre>
 * before: affine.for %i = 0 to %n { affine.store %x, %m[%i + 1] }
 * after:  scf.for %i = %c0 to %n step %c1 { %0 = arith.addi %i, %c1; memref.store %x, %m[%0] }
 * </pre>
 *
 * <p>Like a dialect conversion, it first tries to fold each operation outside those four dialects.
 */
public final class LowerAffine implements Pass.OnScopes {
  private static final String LOWERED = "lowered";
  private static final String FOLDED = "folded";
  private static final Set<String> TARGETS = Set.of("arith", "scf", "memref", "vector");

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "lower-affine",
              PassDefinition.Role.TRANSFORM,
              "Replaces affine operations by those of arith, scf, memref and vector.",
              LowerAffine::new,
              LOWERED,
              FOLDED)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation scope, PassContext context) {
    List<Operation> ops = new ArrayList<>();
    collect(scope, ops);
    // Going backwards, a fold sees the operands as they were posted, as it does in mlir-opt.
    for (int at = ops.size() - 1; at >= 0; at--) {
      Operation op = ops.get(at);
      fold(op, context.rewriter());
      if (!op.isAttached()) {
        context.countApplied(op, FOLDED, "folded this %s", op);
      }
    }
    for (Operation op : ops) {
      if (op.isAttached() && isAffine(op) && op.kind() != AffineDialect.YIELD) {
        context.countApplied(op, LOWERED, "lowered this %s", op);
        lower(op, context.rewriter());
      }
    }
  }

  private static boolean isAffine(Operation op) {
    return op.kind().name().startsWith("affine.");
  }

  private static void collect(Operation owner, List<Operation> ops) {
    for (Region region : owner.regions()) {
      region.forEachOperation(
          op -> {
            if (!op.hasTrait(Trait.UNREGISTERED) && !TARGETS.contains(Dialects.of(op).name())) {
              ops.add(op);
            }
            collect(op, ops);
          });
    }
  }

  private static void fold(Operation op, Rewriter rewriter) {
    if (op.kind() == AffineDialect.MIN || op.kind() == AffineDialect.MAX) {
      foldConstantResults(op, rewriter);
    }
    OperationFolder.fold(op, rewriter);
    if (op.isAttached() && isAffine(op)) {
      AffineFolds.apply(op, rewriter);
    }
  }

  /** Replaces each result of a map that only constants feed by its value. */
  private static void foldConstantResults(Operation op, Rewriter rewriter) {
    AffineValueMap applied = MapSite.APPLICATION.get(op);
    if (AffineOverflow.overflows(applied, op)) {
      return;
    }
    AffineMap known = AffineComposition.withConstants(applied);
    AffineMap map = applied.map();
    List<AffineExpression> results =
        Lists.tabulate(
            map.results().size(),
            at -> (known.result(at) instanceof AffineExpression.Literal ? known : map).result(at));
    rewriter.modify(op, () -> Ops.set(op, "map", map.withResults(results)));
  }

  private static void lower(Operation op, Rewriter rewriter) {
    AffineExpander code = new AffineExpander(op, rewriter);
    switch (op.kind().name().substring("affine.".length())) {
      case "for" -> new AffineControlLowering(op, code, rewriter).lowerFor();
      case "if" -> new AffineControlLowering(op, code, rewriter).lowerIf();
      case "parallel" -> new AffineControlLowering(op, code, rewriter).lowerParallel();
      case "apply", "min", "max" ->
          rewriter.replaceOp(
              op, code.minMax(MapSite.APPLICATION.get(op), op.kind() == AffineDialect.MAX));
      case "linearize_index" ->
          rewriter.replaceOp(op, new LinearIndexLowering(op, code).linearize());
      case "delinearize_index" ->
          rewriter.replaceOp(op, new LinearIndexLowering(op, code).delinearize());
      case "load" -> replace(op, "memref.load", access(op, code), rewriter);
      case "store" -> replace(op, "memref.store", access(op, code), rewriter);
      case "prefetch" -> replace(op, "memref.prefetch", access(op, code), rewriter);
      case "vector_load" -> replace(op, "vector.load", access(op, code), rewriter);
      case "vector_store" -> replace(op, "vector.store", access(op, code), rewriter);
      case "dma_start" -> replace(op, "memref.dma_start", transfer(op, code), rewriter);
      case "dma_wait" -> replace(op, "memref.dma_wait", transfer(op, code), rewriter);
      default -> throw code.refuse("it has no counterpart");
    }
  }

  /** Returns the operands of an access, with its subscripts in place of those of its map. */
  private static List<Value> access(Operation op, AffineExpander code) {
    AffineValueMap subscripts = MapSite.SUBSCRIPTS.get(op);
    List<Value> operands = op.operands(0, op.numOperands() - subscripts.operands().size());
    operands.addAll(code.expand(subscripts));
    return operands;
  }

  /** Returns the operands of a DMA operation. In memref, the count of a start precedes its tag. */
  private static List<Value> transfer(Operation op, AffineExpander code) {
    boolean starts = op.kind().name().endsWith("start");
    List<Value> operands = new ArrayList<>();
    int next = 0;
    int tag = 0;
    for (String slot : starts ? List.of("src_map", "dst_map", "tag_map") : List.of("tag_map")) {
      AffineMap map = Ops.map(op, slot);
      if (map.results().size() != MemRefType.of(op.operand(next)).rank()) {
        throw code.refuse("'" + slot + "' lacks one subscript for each dimension of its memref");
      }
      tag = operands.size();
      operands.add(op.operand(next++));
      operands.addAll(
          code.expand(new AffineValueMap(map, op.operands(next, next + map.inputCount()))));
      next += map.inputCount();
    }
    operands.add(starts ? tag : operands.size(), op.operand(next));
    operands.addAll(op.operands(next + 1, op.numOperands()));
    return operands;
  }

  /** Replaces an operation by one with the same results, and the attributes that both declare. */
  private static void replace(Operation op, String name, List<Value> operands, Rewriter rewriter) {
    DeclaredOp kind = requireNonNull(Dialects.findOp(name));
    OperationState state = kind.newState(rewriter.context()).at(op);
    for (InherentAttribute slot : ((DeclaredOp) op.kind()).schema().slots()) {
      if (kind.schema().findSlot(slot.name()) != null) {
        state.set(slot.name(), slot.get(op));
      }
    }
    state.op().setOperands(operands);
    op.results().forEach(result -> state.op().addResult(rewriter.context(), result.type()));
    rewriter.replaceOpWithNew(op, state.finishGeneric());
  }
}

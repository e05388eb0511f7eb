package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RecursiveEffects;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.tensor.IndexLoop;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A kind of structured operation, like {@code mlir::linalg::LinalgOp}. It stands for a perfect nest
 * of loops. An indexing map for each operand picks an element, the body computes on those, and what
 * it yields goes to the outputs.
 */
public final class StructuredOp extends DeclaredOp {
  public static final DeclaredOp YIELD =
      OpFamilies.terminator("linalg.yield")
          .variadicOperand("operands", TypeConstraint.ANY)
          .format("` $operands`$attributes$types")
          .custom(
              "types",
              (in, state) ->
                  state.types("operands", in.accept(':') ? in.list(in::type) : List.of()),
              (op, out) -> out.text(op.numOperands() > 0 ? " : " : "").typesOf(op.operands()))
          .verifyThat(StructuredOp::isInBody, "must be directly inside a structured operation")
          .pure()
          .build();

  public static final DeclaredOp INDEX =
      Declaration.of("linalg.index")
          .attr(
              "dim",
              AttrConstraints.integerThat(AttrConstraints.I64, "not negative", at -> at >= 0))
          .result("result", TypeConstraint.INDEX)
          .format(" $dim$attributes : type($result)")
          .verifyThat(StructuredOp::isInBody, "must be directly inside a structured operation")
          .lateVerifier(
              (op, unused) ->
                  Ops.require(
                      op,
                      Ops.number(op, "dim") < loopRanges(op.parentOp()).size(),
                      "the operation around %s has no such loop"))
          .pure()
          .folder(StructuredOp::foldIndex)
          .semantics((op, code) -> IndexLoop.emitIndex(op, (int) Ops.number(op, "dim"), code))
          .build();

  /** The dimension of an operand whose size is the number of iterations of a loop. */
  public record LoopRange(int operand, int dimension) {
    /** Returns that size as the operand's type gives it. */
    public long size(Operation op) {
      return Tensors.shapeOf(op.operand(operand)).get(dimension);
    }
  }

  private final ToIntFunction<Operation> inputCount;
  private final Function<Operation, List<AffineMap>> indexingMaps;

  /**
   * Completes a declaration that has the operands, the syntax, and the checks that the two
   * functions rely on.
   */
  StructuredOp(
      Declaration declaration,
      ToIntFunction<Operation> inputCount,
      Function<Operation, List<AffineMap>> indexingMaps) {
    super(
        declaration
            .variadicResult("results", Tensors.RANKED)
            .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WHOLE)
            .implicitTerminator(YIELD)
            .verifier(StructuredVerifier::check)
            .effects(StructuredOp::bufferEffects)
            .recursiveEffects()
            .bulkAccess(StructuredOp::accesses)
            .speculatableIf(
                op ->
                    !hasBuffers(op)
                        && Tensors.hasStaticShapes(op)
                        && RecursiveEffects.areSpeculatable(op))
            .semantics(StructuredSemantics::run));
    this.inputCount = inputCount;
    this.indexingMaps = indexingMaps;
  }

  /** Completes a declaration that has the operand groups {@code inputs} and {@code outputs}. */
  StructuredOp(Declaration declaration, Function<Operation, List<AffineMap>> indexingMaps) {
    this(declaration, op -> Ops.values(op, "inputs").size(), indexingMaps);
  }

  private static boolean isInBody(Operation op) {
    return op.isAttached() && op.parentOp().kind() instanceof StructuredOp;
  }

  public static int inputCount(Operation op) {
    return ((StructuredOp) op.kind()).inputCount.applyAsInt(op);
  }

  public static List<Value> inputs(Operation op) {
    return op.operands(0, inputCount(op));
  }

  public static List<Value> outputs(Operation op) {
    return op.operands(inputCount(op), op.numOperands());
  }

  /** Returns a map from the loops to the subscripts, for each operand. */
  public static List<AffineMap> indexingMaps(Operation op) {
    return ((StructuredOp) op.kind()).indexingMaps.apply(op);
  }

  /**
   * Returns for each loop the first dimension that it alone subscripts. A loop with none is left
   * out, and the verifier refuses that.
   */
  public static List<LoopRange> loopRanges(Operation op) {
    List<AffineMap> maps = indexingMaps(op);
    Map<Integer, LoopRange> ranges = new TreeMap<>();
    for (int operand = 0; operand < maps.size(); operand++) {
      for (int at = 0; at < maps.get(operand).results().size(); at++) {
        if (maps.get(operand).result(at) instanceof AffineExpression.Dimension loop) {
          ranges.putIfAbsent(loop.index(), new LoopRange(operand, at));
        }
      }
    }
    return List.copyOf(ranges.values());
  }

  /**
   * Returns true if the operation's shapes would be valid with other operands of the same ranks.
   */
  public static boolean accepts(Operation op, List<Value> operands) {
    List<List<Long>> shapes = Lists.map(operands, Tensors::shapeOf);
    return StructuredVerifier.misfit(op, shapes) == null
        && (!PrimitiveOps.ALL.contains(op.kind())
            || shapes.stream().noneMatch(shape -> shape.contains(ShapedType.DYNAMIC)));
  }

  public static boolean hasBuffers(Operation op) {
    return op.operands().stream().anyMatch(operand -> operand.type() instanceof MemRefType);
  }

  /** Returns true if the body uses the element of the operand with this number. */
  public static boolean reads(Operation op, int operand) {
    return op.body().entry().arguments().get(operand).hasUses();
  }

  private static List<BulkAccessOpInterface.BulkAccess> accesses(Operation op) {
    List<BulkAccessOpInterface.BulkAccess> accesses = new ArrayList<>();
    BulkAccessOpInterface.Extent whole = new BulkAccessOpInterface.Whole();
    for (int index = 0, inputs = inputCount(op); index < op.numOperands(); index++) {
      Value operand = op.operand(index);
      if (operand.type() instanceof MemRefType && reads(op, index)) {
        accesses.add(new BulkAccessOpInterface.BulkAccess(operand, false, whole));
      }
      if (operand.type() instanceof MemRefType && index >= inputs) {
        accesses.add(new BulkAccessOpInterface.BulkAccess(operand, true, whole));
      }
    }
    return accesses;
  }

  private static int bufferEffects(Operation op) {
    int effects = Effect.NONE;
    for (BulkAccessOpInterface.BulkAccess access : accesses(op)) {
      effects |= access.writes() ? Effect.WRITE : Effect.READ;
    }
    return effects;
  }

  private static @Nullable Value foldIndex(Operation index, Context context) {
    Operation parent = index.parentOp();
    LoopRange range = loopRanges(parent).get((int) Ops.number(index, "dim"));
    return range.size(parent) == 1 ? context.integer(IndexType.INDEX, 0) : null;
  }
}

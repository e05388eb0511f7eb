package dev.stride.core.transform.conversion;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.linalg.StructuredOp;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Builds the loops, loads and stores that one structured operation on memrefs stands for. */
final class LinalgLoopNest {
  private final Operation op;
  private final Rewriter rewriter;
  private final OpBuilder builder;
  private final List<Value> counters = new ArrayList<>();
  private boolean isAffine;

  LinalgLoopNest(Operation op, Rewriter rewriter) {
    this.op = op;
    this.rewriter = rewriter;
    this.builder = OpBuilder.arith(rewriter).before(op);
  }

  /** Replaces the operation. If a size cannot bound an affine loop, all loops are {@code scf}'s. */
  void replace(boolean prefersAffine) {
    List<Value> sizes = sizes();
    AffineValidity validity = rewriter.affineValidity();
    isAffine =
        prefersAffine
            && Lists.all(sizes, size -> size instanceof Constant || validity.isValidDim(size, op));
    List<OperationState> loops =
        Lists.map(sizes, size -> isAffine ? affineLoop(size) : scfLoop(size));
    loops.forEach(this::enter);
    List<AffineMap> maps = StructuredOp.indexingMaps(op);
    List<Value> elements =
        Lists.tabulate(op.numOperands(), at -> load(op.operand(at), maps.get(at)));
    DeclaredOp kind = isAffine ? AffineAccessOps.STORE : AccessOps.STORE;
    List<OperationState> stores =
        IntStream.range(StructuredOp.inputCount(op), op.numOperands())
            .mapToObj(at -> access(kind, op.operand(at), maps.get(at)))
            .toList();
    replaceIndices();
    Operation end = loops.isEmpty() ? op : builder.block().terminator();
    List<Value> yielded = rewriter.inlineBlockBefore(end, op.body().entry(), elements);
    for (int index = 0; index < yielded.size(); index++) {
      builder.create(stores.get(index).operands("value", List.of(yielded.get(index))));
    }
    rewriter.erase(op);
  }

  /** Returns the range of each loop. The sizes are queried in the order of the operands. */
  private List<Value> sizes() {
    List<StructuredOp.LoopRange> ranges = StructuredOp.loopRanges(op);
    Map<StructuredOp.LoopRange, Value> sizes = new HashMap<>();
    for (int operand = 0; operand < op.numOperands(); operand++) {
      for (int at = 0; at < Tensors.shapeOf(op.operand(operand)).size(); at++) {
        sizes.put(new StructuredOp.LoopRange(operand, at), size(op.operand(operand), at));
      }
    }
    return Lists.map(ranges, range -> requireNonNull(sizes.get(range)));
  }

  private Value size(Value memref, int dimension) {
    if (Tensors.shapeOf(memref).get(dimension) != ShapedType.DYNAMIC) {
      return requireNonNull(ShapeOps.size(memref, dimension, builder.ir));
    }
    Value index = index(dimension);
    Value known = ShapeOps.size(memref, dimension, builder.ir);
    return known != null ? known : builder.create(ShapeOps.DIM, IndexType.INDEX, memref, index);
  }

  private Value index(long number) {
    return builder.constant(IntegerAttribute.of(IndexType.INDEX, number));
  }

  private OperationState scfLoop(Value size) {
    Value zero = index(0);
    Value upper = size instanceof Constant constant ? builder.constant(constant.value()) : size;
    return SequentialLoops.FOR.newState(builder.ir).operands(zero, upper, index(1));
  }

  private OperationState affineLoop(Value size) {
    OptionalLong constant = Values.integer(size);
    boolean isSymbol = constant.isEmpty() && rewriter.affineValidity().isValidSymbol(size, op);
    AffineMap upper =
        constant.isPresent()
            ? AffineMap.constant(constant.getAsLong())
            : isSymbol
                ? new AffineMap(0, 1, List.of(new AffineExpression.Symbol(0)))
                : new AffineMap(1, 0, List.of(new AffineExpression.Dimension(0)));
    return AffineForOp.KIND
        .newState(builder.ir)
        .set("lowerBoundMap", AffineMap.constant(0))
        .set("upperBoundMap", upper)
        .set("step", IntegerAttribute.of(IndexType.INDEX, 1))
        .operands("upper", constant.isPresent() ? List.of() : List.of(size));
  }

  /** Creates a loop, and moves the insertion point into it. */
  private void enter(OperationState state) {
    Operation loop = builder.create(state);
    Block body = new Block(builder.ir);
    loop.body().append(body);
    counters.add(body.addArgument(builder.ir, IndexType.INDEX));
    DeclaredOp terminator = requireNonNull(((DeclaredOp) loop.kind()).implicitTerminator());
    builder.before(builder.atEnd(body).create(terminator.newState(builder.ir)));
  }

  private void replaceIndices() {
    op.body()
        .forEachOperation(
            inner -> {
              if (inner.kind() == StructuredOp.INDEX) {
                rewriter.replaceOp(inner, counters.get((int) Ops.number(inner, "dim")));
              }
            });
  }

  private Value load(Value operand, AffineMap map) {
    return operand.type() instanceof MemRefType
        ? builder
            .create(access(isAffine ? AffineAccessOps.LOAD : AccessOps.LOAD, operand, map))
            .result()
        : operand;
  }

  private OperationState access(DeclaredOp kind, Value memref, AffineMap map) {
    List<Value> subscripts = Lists.map(map.results(), each -> subscript(map, each));
    OperationState state =
        kind.newState(builder.ir)
            .operands("memref", List.of(memref))
            .operands("indices", subscripts);
    List<AffineExpression> identity =
        Lists.tabulate(subscripts.size(), AffineExpression.Dimension::new);
    return isAffine ? state.set("map", new AffineMap(identity.size(), 0, identity)) : state;
  }

  private Value subscript(AffineMap map, AffineExpression expression) {
    if (expression instanceof AffineExpression.Dimension loop) {
      return counters.get(loop.index());
    } else if (expression instanceof AffineExpression.Literal literal) {
      return index(literal.value());
    }
    OperationState apply = AffineDialect.APPLY.newState(builder.ir);
    return builder
        .create(
            apply.set("map", map.withResults(List.of(expression))).operands("operands", counters))
        .result();
  }
}

package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.ShapeOps;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.dialect.tensor.CreationOps;
import dev.stride.core.dialect.tensor.ReshapeOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the reshapes of tensors with each other, and with what defines their sources. */
final class TensorReshapePatterns {
  private static final List<DeclaredOp> KINDS = List.of(ReshapeOps.COLLAPSE, ReshapeOps.EXPAND);

  static final List<RewritePattern> ALL =
      List.of(
          new RewritePattern(TensorPatterns.TENSOR, KINDS, TensorReshapePatterns::compose),
          new RewritePattern(
              TensorPatterns.TENSOR, KINDS, TensorReshapePatterns::reshapeDefinition),
          RewritePattern.of("skip-cast", TensorReshapePatterns::skipCast, ReshapeOps.COLLAPSE),
          RewritePattern.of(
              "constant-sizes", TensorReshapePatterns::useConstantSizes, ReshapeOps.EXPAND));

  private TensorReshapePatterns() {}

  private static Attribute reassociation(List<List<Long>> groups) {
    Function<List<Long>, Attribute> array =
        group ->
            new ArrayAttribute(Lists.map(group, at -> IntegerAttribute.of(IntegerType.I64, at)));
    return new ArrayAttribute(Lists.map(groups, array));
  }

  private static Outcome compose(Operation op, Rewriter rewriter) {
    Operation first = op.operand(0).definingOp();
    if (first == null || first == op || !KINDS.contains(first.kind())) {
      return Outcome.NO_MATCH;
    } else if (first.kind() != op.kind()) {
      return composeStatic(op, first.operand(0), rewriter);
    }
    boolean collapses = op.kind() == ReshapeOps.COLLAPSE;
    List<List<Long>> fine = ShapeOps.groups(collapses ? first : op);
    List<List<Long>> groups =
        Lists.map(
            ShapeOps.groups(collapses ? op : first),
            coarse -> coarse.stream().flatMap(at -> fine.get(at.intValue()).stream()).toList());
    rewriter.modify(
        op,
        () -> {
          op.setOperand(0, first.operand(0));
          Ops.set(op, "reassociation", reassociation(groups));
        });
    return Outcome.APPLIED;
  }

  /** Replaces a collapse and an expansion by one of the two, if the static shapes allow it. */
  private static Outcome composeStatic(Operation op, Value source, Rewriter rewriter) {
    List<Long> from = Tensors.shapeOf(source);
    List<Long> to = Tensors.shapeOf(op.result());
    boolean collapses = from.size() > to.size();
    List<List<Long>> groups = collapses ? groupsOf(from, to) : groupsOf(to, from);
    if (groups == null || from.size() == to.size()) {
      return Outcome.NO_MATCH;
    }
    OperationState state =
        (collapses ? ReshapeOps.COLLAPSE : ReshapeOps.EXPAND).newState(rewriter.context());
    if (!collapses) {
      state.set(ShapeOps.OUTPUT_SHAPE.slot(), DenseArray.of(IntegerType.I64, to));
    }
    state
        .at(op)
        .operands(source)
        .result(op.result().type())
        .set("reassociation", reassociation(groups));
    rewriter.replaceOpWithNew(op, state.finish());
    return Outcome.APPLIED;
  }

  /** Returns consecutive fine dimensions for each coarse one, or null if the sizes have none. */
  private static @Nullable List<List<Long>> groupsOf(List<Long> fine, List<Long> coarse) {
    if (Stream.concat(fine.stream(), coarse.stream()).anyMatch(size -> size <= 0)) {
      return null;
    }
    List<List<Long>> groups = new ArrayList<>();
    int next = 0;
    for (long size : coarse) {
      List<Long> group = new ArrayList<>();
      long product = 1;
      boolean isLast = groups.size() == coarse.size() - 1;
      for (; next < fine.size() && (group.isEmpty() || product < size || isLast); next++) {
        product = StridedLayout.product(product, fine.get(next));
        group.add((long) next);
      }
      if (product != size || group.isEmpty()) {
        return null;
      }
      groups.add(group);
    }
    return groups;
  }

  /** Makes a splat or a list of elements in the new shape at once. */
  private static Outcome reshapeDefinition(Operation op, Rewriter rewriter) {
    Operation source = op.operand(0).definingOp();
    if (source == null
        || (source.kind() != CreationOps.SPLAT && source.kind() != CreationOps.FROM_ELEMENTS)
        || !Tensors.hasStaticShapes(op)) {
      return Outcome.NO_MATCH;
    }
    Operation copy = source.cloneEmpty(rewriter.context()).setOperands(source.operands());
    rewriter.replaceOpWithNew(op, copy.addResult(rewriter.context(), op.result().type()));
    return Outcome.APPLIED;
  }

  private static Outcome skipCast(Operation collapse, Rewriter rewriter) {
    Value source = Tensors.lookThroughCast(collapse.operand(0));
    return source == collapse.operand(0)
        ? Outcome.NO_MATCH
        : TensorCasts.narrowTo(
            ReshapeOps.collapsedShape(collapse, Tensors.shapeOf(source)),
            collapse,
            copy -> copy.setOperand(0, source),
            rewriter);
  }

  /** Expands the source of a cast, if its sizes and the constant ones then agree. */
  private static Outcome useConstantSizes(Operation expand, Rewriter rewriter) {
    List<Long> shape = ShapeOps.OUTPUT_SHAPE.knownNumbers(expand, 0);
    Value source = Tensors.lookThroughCast(expand.operand(0));
    if (shape.equals(ShapeOps.OUTPUT_SHAPE.numbers(expand))
        || !Slices.describes(Tensors.shapeOf(expand.result()), shape)
        || !ReshapeOps.collapsedShape(expand, shape).equals(Tensors.shapeOf(source))) {
      return Outcome.NO_MATCH;
    }
    Consumer<Operation> change =
        copy -> {
          copy.setOperand(0, source);
          ShapeOps.OUTPUT_SHAPE.setNumbers(copy, shape);
        };
    return TensorCasts.narrowTo(shape, expand, change, rewriter);
  }
}

package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.vector.ElementOps;
import dev.stride.core.dialect.vector.Masking;
import dev.stride.core.dialect.vector.StridedSliceOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates the operations that replace a vector operation, just before it. */
final class VectorBuilder {
  /** Returns what replaces the one result of an operation, or null without creating anything. */
  @FunctionalInterface
  interface Rule {
    @Nullable Value apply(Operation op, VectorBuilder builder);
  }

  private final Operation op;
  private final Rewriter rewriter;

  VectorBuilder(Operation op, Rewriter rewriter) {
    this.op = op;
    this.rewriter = rewriter;
  }

  /** Makes a pattern of a rule. It leaves alone what a {@code vector.mask} predicates. */
  static RewritePattern pattern(String name, Rule rule, OpKind... kinds) {
    return RewritePattern.of(
        name,
        (op, rewriter) -> {
          Value value =
              Masking.isMasked(op) ? null : rule.apply(op, new VectorBuilder(op, rewriter));
          if (value == null || value == op.result()) {
            return Outcome.NO_MATCH;
          }
          rewriter.replaceOp(op, value);
          return Outcome.APPLIED;
        },
        kinds);
  }

  Budget budget() {
    return rewriter.context().budget();
  }

  /** Starts an operation that keeps the location of the one that it replaces. */
  OperationState state(DeclaredOp kind) {
    return kind.newState(rewriter.context()).at(op);
  }

  Operation insert(OperationState state) {
    Operation created = state.finish();
    rewriter.insertBefore(op, created);
    return created;
  }

  Value create(OperationState state) {
    return insert(state).result();
  }

  /** Copies the operation that is being replaced, with one other operand. */
  Value withOperand(int index, Value operand) {
    return withOperand(op, index, operand);
  }

  Value withOperand(Operation model, int index, Value operand) {
    List<Value> operands = new ArrayList<>(model.operands());
    operands.set(index, operand);
    return OpBuilder.arith(rewriter).before(op).clone(model, operands).result();
  }

  Value constant(TypedAttribute value) {
    Operation created = requireNonNull(ArithDialect.constant(rewriter.context(), value));
    rewriter.insertBefore(op, created.withLocOf(op));
    return created.result();
  }

  Value poison() {
    return constant(KeywordConstant.poison(op.result().type()));
  }

  /** Creates a broadcast, a shape cast or a bitcast, unless the value has the type already. */
  Value cast(DeclaredOp kind, Value source, Type type) {
    return source.type().equals(type) ? source : create(state(kind).operands(source).result(type));
  }

  Value extract(Value source, List<Long> position) {
    return create(
        state(ElementOps.EXTRACT)
            .operands(source)
            .set(ElementOps.POSITION.slot(), numbers(position))
            .result(VectorTypes.dropFront(VectorTypes.of(source), position.size())));
  }

  Value slice(Value source, List<Long> offsets, List<Long> sizes) {
    MultiVectorType whole = VectorTypes.of(source);
    return create(
        state(StridedSliceOps.EXTRACT)
            .operands(source)
            .set("offsets", array(offsets))
            .set("sizes", array(sizes))
            .set("strides", array(Collections.nCopies(sizes.size(), 1L)))
            .result(VectorTypes.create(sizes, whole.scalable(), whole.element())));
  }

  private static ArrayAttribute array(List<Long> numbers) {
    return new ArrayAttribute(
        Lists.map(numbers, number -> IntegerAttribute.of(IntegerType.I64, number)));
  }

  static DenseArray numbers(List<Long> numbers) {
    return DenseArray.of(IntegerType.I64, numbers);
  }
}

package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a loop's argument that grows by an invariant amount, and its result, by their closed
 * forms. A running index or pointer then is a function of the induction variable, and can be a
 * subscript.
 *
 * <pre>
 * before: %r = scf.for %i = 0 to %n iter_args(%k = %start) { use %k; yield %k + %by }
 * after:  scf.for %i = 0 to %n { use %start + %i * %by }; %r = %start + max(%n, 0) * %by
 * </pre>
 */
final class IterArgClosedForms {
  static final String CLOSED_FORM = "closed-form";

  /** The longest chain of invariant operations that is moved out of the loop for an amount. */
  private static final int MAX_HOISTED = 6;

  /** The operation that advances an argument, whose operand at an index is the amount. */
  private record Update(Operation op, int amount) {}

  private final PassContext context;
  private final Rewriter rewriter;
  private final Operation loop;
  private final RegionFlow.Counted flow;
  private final RegionFlow.Dimension range;
  private final Block body;

  private IterArgClosedForms(Operation loop, PassContext context) {
    this.context = context;
    this.rewriter = context.rewriter();
    this.loop = loop;
    this.flow = (RegionFlow.Counted) requireNonNull(RegionFlow.of(loop));
    this.range = flow.dimensions().get(0);
    this.body = loop.body().entry();
  }

  /**
   * Inner loops come first, since the result of one may be what advances the argument of the next.
   */
  static void run(Operation function, PassContext context) {
    List<Operation> loops =
        new DominanceOrder(
                function,
                op ->
                    RegionFlow.of(op) instanceof RegionFlow.Counted flow
                        && !flow.initial().isEmpty())
            .regular;
    for (int at = loops.size() - 1; at >= 0 && IndexWidths.at(function) == Long.SIZE; at--) {
      new IterArgClosedForms(loops.get(at), context).rewrite();
    }
  }

  private void rewrite() {
    BitSet closed = new BitSet();
    for (int index = 0; index < loop.numResults(); index++) {
      Update update = updateOf(index);
      if (update != null) {
        context.countApplied(
            loop,
            CLOSED_FORM,
            "%s is now computed from the induction variable of this %s",
            body.arguments().get(1 + index),
            loop);
        replace(index, update);
        closed.set(index);
      }
    }
    if (!closed.isEmpty()) {
      List<Value> initial = RegionEdits.without(flow.initial(), closed);
      RegionEdits.dropOperands(body.terminator(), closed, rewriter);
      rewriter.modify(loop, () -> Ops.setOperands(loop, "initial", initial));
      body.eraseArguments(RegionEdits.shifted(closed, 1));
      RegionEdits.dropResults(loop, closed, rewriter);
    }
  }

  /** An amount that is poison would spoil the first iteration too, so it must not be. */
  private @Nullable Update updateOf(int index) {
    Value argument = body.arguments().get(1 + index);
    Value next = body.terminator().operand(index);
    Formula formula = ExtendedValue.fitsInIndex(body.arguments().get(0)) ? Formula.of(next) : null;
    boolean isSum =
        formula instanceof Formula.Binary binary
            && binary.operator() == IntegerOperator.ADD
            && ExtendedValue.fitsInIndex(next);
    boolean isDifference =
        formula instanceof Formula.Binary binary
            && binary.operator() == IntegerOperator.SUB
            && ExtendedValue.fitsInIndex(next);
    boolean isStep =
        formula instanceof Formula.GEP gep
            && gep.inputs().size() == 2
            && next.type() instanceof PointerType
            && ExtendedValue.fitsInIndex(gep.inputs().get(1));
    if (formula == null || !(isSum || isDifference || isStep)) {
      return null;
    }
    int amount = (isSum && formula.inputs().get(1) == argument) ? 0 : 1;
    Update update = new Update(requireNonNull(next.definingOp()), amount);
    return (formula.inputs().get(1 - amount) == argument
            && isInvariant(amountOf(update), MAX_HOISTED)
            && !Speculation.mayBeMadePoison(amountOf(update)))
        ? update
        : null;
  }

  private static Value amountOf(Update update) {
    return requireNonNull(Formula.of(update.op.result())).inputs().get(update.amount);
  }

  private boolean isInvariant(Value value, int depth) {
    Operation op = value.definingOp();
    context.ir().budget().tick();
    return !(value instanceof LocalValue)
        || !Values.isDefinedInside(value, loop)
        || (op != null
            && depth > 0
            && op.regions().isEmpty()
            && Speculation.isSafe(op)
            && Lists.all(op.operands(), each -> isInvariant(each, depth - 1)));
  }

  private void hoist(Value value) {
    if (value instanceof OpResult result && Values.isDefinedInside(value, loop)) {
      result.owner().operands().forEach(this::hoist);
      rewriter.moveBefore(loop, result.owner());
    }
  }

  private void replace(int index, Update update) {
    hoist(amountOf(update));
    Value initial = flow.initial().get(index);
    OpBuilder before = OpBuilder.arith(rewriter).before(loop);
    if (loop.result(index).hasUses()) {
      rewriter.replaceAllUses(
          loop.result(index), advanced(initial, tripCount(before), update, before));
    }
    OpBuilder inside = OpBuilder.arith(rewriter).before(requireNonNull(body.front())).at(loop);
    Value count =
        inSteps(
            difference(
                ofLoop(body.arguments().get(0), inside), boundOf(range.lower(), before), inside),
            inside);
    rewriter.replaceAllUses(
        body.arguments().get(1 + index), advanced(initial, count, update, inside));
  }

  private Value asIndex(Value value, OpBuilder builder) {
    return value instanceof Constant
        ? builder.integer(
            IndexType.INDEX,
            ((IntegerAttribute) requireNonNull(value.constantValue())).signedValue())
        : builder.intCast(value, IndexType.INDEX, true);
  }

  private Value ofLoop(Value value, OpBuilder builder) {
    return (range.unsigned() && !(value instanceof Constant))
        ? builder.intCast(value, IndexType.INDEX, false)
        : asIndex(value, builder);
  }

  private Value boundOf(Formula.MinMax bound, OpBuilder builder) {
    AffineValueMap applied = bound.applied();
    if (applied.map().isIdentity() && applied.operands().size() == 1) {
      return ofLoop(applied.operands().get(0), builder);
    } else if (applied.map().constantValue().isPresent()) {
      return builder.integer(
          IndexType.INDEX, BigInteger.valueOf(applied.map().constantValue().getAsLong()));
    }
    DeclaredOp kind =
        applied.map().results().size() == 1
            ? AffineDialect.APPLY
            : bound.isMax() ? AffineDialect.MAX : AffineDialect.MIN;
    return builder
        .create(
            kind.newState(builder.ir)
                .set("map", applied.map())
                .operands("operands", applied.operands()))
        .result();
  }

  private static Value difference(Value left, Value right, OpBuilder builder) {
    return Values.is(right, 0) ? left : builder.binary(IntegerOperator.SUB, left, right);
  }

  /** The step of a loop that is reached is positive, so the division is defined. */
  private Value inSteps(Value distance, OpBuilder builder) {
    return Values.is(range.step(), 1)
        ? distance
        : builder.binary(IntegerOperator.UDIV, distance, ofLoop(range.step(), builder));
  }

  private Value tripCount(OpBuilder builder) {
    Value lower = boundOf(range.lower(), builder);
    Value upper = boundOf(range.upper(), builder);
    OptionalLong first = Values.integer(lower);
    OptionalLong end = Values.integer(upper);
    Value distance =
        (first.isPresent() && end.isPresent() && !range.unsigned())
            ? builder.integer(
                IndexType.INDEX,
                BigInteger.valueOf(
                    Math.max(first.getAsLong(), end.getAsLong()) - first.getAsLong()))
            : difference(builder.minMax(true, !range.unsigned(), upper, lower), lower, builder);
    if (Values.is(range.step(), 1)) {
      return distance;
    }
    Value one = builder.integer(IndexType.INDEX, BigInteger.ONE);
    Value count =
        builder.binary(
            IntegerOperator.ADD, inSteps(difference(distance, one, builder), builder), one);
    return builder.select(
        builder.icmp(ICmpPredicate.EQ, distance, builder.integer(IndexType.INDEX, BigInteger.ZERO)),
        distance,
        count);
  }

  /**
   * Applies an update so many times, in 64 bits. A narrow sum that did not wrap at any step fits
   * its type, which the truncation says.
   */
  private Value advanced(Value initial, Value count, Update update, OpBuilder builder) {
    Value amount = amountOf(update);
    Value total =
        Values.is(amount, 1)
            ? count
            : builder.binary(IntegerOperator.MUL, count, asIndex(amount, builder));
    Formula formula = requireNonNull(Formula.of(update.op.result()));
    if (formula instanceof Formula.GEP gep) {
      return builder.gep(initial, gep.source(), builder.intCast(total, IntegerType.I64, true), 0);
    }
    Value sum =
        builder.binary(((Formula.Binary) formula).operator(), asIndex(initial, builder), total);
    if (!ExtendedValue.of(initial).isNarrow()) {
      return builder.intCast(sum, initial.type(), true);
    }
    OpResult narrow =
        (OpResult)
            builder.intCast(builder.intCast(sum, IntegerType.I64, true), initial.type(), true);
    narrow.owner().setFlags(update.op.flags() & Flags.NSW);
    return narrow;
  }
}

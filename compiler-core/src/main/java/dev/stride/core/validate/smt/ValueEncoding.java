package dev.stride.core.validate.smt;

import dev.stride.core.dialect.arith.IntegerOps;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.instruction.VectorOp;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes the operations that only compute: those with a formula, and those that move lanes. */
final class ValueEncoding {
  private final Operation op;
  private final PathState state;
  private final Execution execution;

  private ValueEncoding(Operation op, PathState state) {
    this.op = op;
    this.state = state;
    this.execution = state.execution();
  }

  /** Returns the scalars of the operation's results. */
  static List<Scalar> encode(Operation op, PathState state) {
    return new ValueEncoding(op, state).results();
  }

  private List<Scalar> results() {
    OpKind kind = op.kind();
    if (kind == UnaryOp.FREEZE) {
      return execution.choices().freeze(operand(0));
    } else if (kind instanceof AggregateOp) {
      return member();
    } else if (kind instanceof VectorOp) {
      return kind == VectorOp.SHUFFLE ? shuffle() : kind == VectorOp.INSERT ? insert() : extract();
    } else if (kind == CastOp.BITCAST) {
      return bitcast();
    } else if (kind == IntegerOps.MULSI_EXTENDED || kind == IntegerOps.MULUI_EXTENDED) {
      return extendedProduct(kind == IntegerOps.MULSI_EXTENDED);
    }
    return formula(op.numResults() == 1 ? Formula.of(op.result()) : null);
  }

  private List<Scalar> formula(@Nullable Formula formula) {
    if (formula instanceof Formula.Binary binary) {
      return zip(binary.left(), binary.right(), (left, right) -> binary(binary, left, right));
    } else if (formula instanceof Formula.Comparison test) {
      return zip(
          test.left(),
          test.right(),
          (left, right) -> IntegerEncoding.compare(test.predicate(), op.flags(), left, right));
    } else if (formula instanceof Formula.Resize resize) {
      int width = resultLane();
      return Lists.map(
          state.use(resize.operand(), op),
          lane -> IntegerEncoding.resize(lane, width, resize.signed(), op.flags()));
    } else if (formula instanceof Formula.Select select) {
      List<Scalar> conditions = state.use(select.condition(), op);
      List<Scalar> whenTrue = state.use(select.whenTrue(), op);
      List<Scalar> whenFalse = state.use(select.whenFalse(), op);
      return Lists.tabulate(
          whenTrue.size(),
          at ->
              IntegerEncoding.select(
                  conditions.get(at % conditions.size()), whenTrue.get(at), whenFalse.get(at)));
    }
    throw NoEncodingException.of(op);
  }

  private Scalar binary(Formula.Binary binary, Scalar left, Scalar right) {
    state.undefinedIf(IntegerEncoding.isUndefined(binary.operator(), left, right));
    return IntegerEncoding.binary(binary.operator(), binary.flags(), left, right);
  }

  private List<Scalar> zip(Value first, Value second, BinaryOperator<Scalar> function) {
    List<Scalar> left = state.use(first, op);
    List<Scalar> right = state.use(second, op);
    return Lists.tabulate(left.size(), at -> function.apply(left.get(at), right.get(at)));
  }

  private List<Scalar> operand(int index) {
    return state.use(op.operand(index), op);
  }

  private int resultLane() {
    ValueLayout layout = execution.layout(op.result(0));
    NoEncodingException.require(Scalar.canEncode(layout), op);
    return layout.lane().width();
  }

  private List<Scalar> extendedProduct(boolean signed) {
    int width = resultLane();
    List<Scalar> products =
        zip(
            op.operand(0),
            op.operand(1),
            (left, right) ->
                Scalar.from(
                    IntegerEncoding.exact(IntegerOperator.MUL, left.bits(), right.bits(), signed),
                    List.of(left, right)));
    return Stream.of(0, width)
        .flatMap(
            lowest ->
                products.stream()
                    .map(each -> new Scalar(each.bits().extract(lowest, width), each.poison())))
        .toList();
  }

  /** Encodes {@code extractvalue} and {@code insertvalue}. */
  private List<Scalar> member() {
    List<Scalar> whole = new ArrayList<>(operand(0));
    ValueLayout layout = execution.layout(op.operand(0));
    int first = 0;
    for (long index : AggregateOp.indices(op)) {
      for (long before = 0; before < index; before++) {
        first += Scalar.widths(layout.member(before)).size();
      }
      layout = layout.member(index);
    }
    List<Scalar> part = whole.subList(first, first + Scalar.widths(layout).size());
    if (op.kind() == AggregateOp.EXTRACT) {
      return part;
    }
    Collections.copy(part, operand(1));
    return whole;
  }

  /**
   * Returns the condition that an unsigned index is a lane, which its type may be too narrow for.
   */
  private static Term selects(Scalar index, int lane) {
    return BigInteger.valueOf(lane).bitLength() > index.width()
        ? index.bits().terms().bool(false)
        : index.bits().eq(lane);
  }

  private List<Scalar> extract() {
    List<Scalar> lanes = operand(0);
    Scalar index = operand(1).get(0);
    Scalar result = Scalar.poison(execution.terms(), resultLane());
    for (int lane = 0; lane < lanes.size(); lane++) {
      result = Scalar.ite(selects(index, lane), lanes.get(lane), result);
    }
    return List.of(result.poisonIf(index.poison()));
  }

  private List<Scalar> insert() {
    List<Scalar> lanes = operand(0);
    Scalar element = operand(1).get(0);
    Scalar index = operand(2).get(0);
    List<Term> selected = Lists.tabulate(lanes.size(), lane -> selects(index, lane));
    Term isInvalid = index.poison().or(selected.stream().reduce(Term::or).orElseThrow().not());
    return Lists.tabulate(
        lanes.size(),
        lane -> Scalar.ite(selected.get(lane), element, lanes.get(lane)).poisonIf(isInvalid));
  }

  /** An {@code undef} in the mask means poison, and each copy of a lane is a use of its own. */
  private List<Scalar> shuffle() {
    List<Scalar> lanes = state.useAll(op.operands(0, 2), op);
    List<Scalar> results = new ArrayList<>();
    Set<Term> taken = new HashSet<>();
    for (Scalar index : operand(2)) {
      boolean isLane = index.bits().isConstant() && index.poison().isFalse();
      List<Scalar> lane =
          List.of(
              isLane
                  ? lanes.get(index.bits().number().intValue())
                  : Scalar.poison(execution.terms(), resultLane()));
      results.addAll(taken.add(index.bits()) ? lane : execution.choices().afresh(lane));
    }
    return results;
  }

  /** On a big-endian target the first lane has the highest bits. Poison spreads lane by lane. */
  private List<Scalar> bitcast() {
    List<Scalar> lanes = inOrderOfBits(operand(0));
    int from = lanes.get(0).width();
    int to = resultLane();
    Term bits =
        lanes.stream().map(Scalar::bits).reduce((low, high) -> high.concat(low)).orElseThrow();
    return inOrderOfBits(
        Lists.tabulate(
            bits.width() / to,
            at ->
                Scalar.from(
                    bits.extract(at * to, to),
                    lanes.subList(at * to / from, ((at + 1) * to - 1) / from + 1))));
  }

  private List<Scalar> inOrderOfBits(List<Scalar> lanes) {
    return execution.dataLayout().isBigEndian()
        ? Lists.tabulate(lanes.size(), at -> lanes.get(lanes.size() - 1 - at))
        : lanes;
  }
}

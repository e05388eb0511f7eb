package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.MemRefSemantics;
import dev.stride.core.dialect.memref.ReductionKind;
import dev.stride.core.dialect.semantics.IntegerArithmetic;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.math.IntegerOperator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** Executes the operations of {@code affine}. Parallel loops run sequentially. */
final class AffineSemantics {
  private AffineSemantics() {}

  /** Emits the signed minimum or maximum of some indices, and returns it. */
  private static Value minMax(Operation op, List<Value> values, boolean isMax, Assembler code) {
    if (values.size() == 1) {
      return values.get(0);
    }
    Computation choose = operator(isMax ? IntegerOperator.SMAX : IntegerOperator.SMIN, code);
    Value result = RegionSemantics.temporary(op, IndexType.INDEX);
    code.compute(
        result,
        values,
        (machine, in) ->
            Arrays.stream(in)
                .reduce((left, right) -> choose.apply(machine, new RuntimeValue[] {left, right}))
                .orElseThrow());
    return result;
  }

  private static Value minMax(Operation op, MapSite site, boolean isMax, Assembler code) {
    return minMax(op, AffineEvaluation.emit(op, site.get(op), code), isMax, code);
  }

  static void apply(Operation op, Assembler code) {
    Value result = minMax(op, MapSite.APPLICATION, op.kind() == AffineDialect.MAX, code);
    code.move(List.of(result), op.results());
  }

  static void conditional(Operation op, Assembler code) {
    List<Boolean> equalities = AffineDialect.equalities(op);
    Value holds = RegionSemantics.temporary(op, IntegerType.I1);
    List<Value> constraints = AffineEvaluation.emit(op, MapSite.CONDITION.get(op), code);
    code.compute(holds, constraints, Lanes.strict((machine, in) -> satisfies(in, equalities)));
    RegionSemantics.conditional(op, holds, code);
  }

  private static RuntimeValue satisfies(RuntimeValue[] in, List<Boolean> equalities) {
    return Bits.of(
        IntStream.range(0, in.length)
            .allMatch(
                at -> equalities.get(at) ? Numbers.low(in[at]) == 0 : Numbers.low(in[at]) >= 0));
  }

  static Value index(Operation op, long number) {
    return RegionSemantics.contextOf(op).integer(IndexType.INDEX, number);
  }

  static void forLoop(Operation op, Assembler code) {
    Value variable = op.body().entry().arguments().get(0);
    Value lower = minMax(op, MapSite.LOWER, true, code);
    Value upper = minMax(op, MapSite.UPPER, false, code);
    Value step = index(op, Ops.number(op, "step"));
    RegionSemantics.forLoop(
        op, new RegionSemantics.Counter(variable, lower, upper, step, false), code);
  }

  private static List<Value> bounds(Operation op, boolean lower, Assembler code) {
    List<Value> all =
        AffineEvaluation.emit(op, AffineParallelOp.bounds(op).get(lower ? 0 : 1), code);
    AffineParallelOp.Bounds side = lower ? AffineParallelOp.LOWER : AffineParallelOp.UPPER;
    return side.split(op, all).stream().map(group -> minMax(op, group, lower, code)).toList();
  }

  static void parallel(Operation op, Assembler code) {
    List<Value> lower = bounds(op, true, code);
    List<Value> upper = bounds(op, false, code);
    List<Value> steps = Ops.numbers(op, "steps").stream().map(step -> index(op, step)).toList();
    List<Long> kinds = Ops.numbers(op, "reductions");
    List<ReductionKind> reductions =
        IntStream.range(0, kinds.size())
            .mapToObj(at -> ReductionKind.of(kinds.get(at), code.layout(op.result(at))))
            .toList();
    code.perform(
        op.results(),
        List.of(),
        (frame, in) -> reductions.stream().map(ReductionKind::identity).toList());
    Consumer<Operation> reduce =
        exit -> {
          for (int at = 0; at < reductions.size(); at++) {
            Value total = op.result(at);
            code.compute(total, List.of(total, exit.operand(at)), reductions.get(at).combine());
          }
        };
    RegionSemantics.parallel(op, lower, upper, steps, code, reduce);
  }

  static void load(Operation op, Assembler code) {
    MemRefSemantics.load(op, AffineEvaluation.emit(op, MapSite.SUBSCRIPTS.get(op), code), code);
  }

  static void store(Operation op, Assembler code) {
    MemRefSemantics.store(op, AffineEvaluation.emit(op, MapSite.SUBSCRIPTS.get(op), code), code);
  }

  private static Computation operator(IntegerOperator operator, Assembler code) {
    return new IntegerArithmetic(operator, code.linker().layout(IndexType.INDEX).width(), 0);
  }

  static void linearize(Operation op, Assembler code) {
    List<Value> indices = Ops.values(op, "indices");
    List<Value> sizes = LinearizeOps.innerSizes(op, indices.size());
    code.move(List.of(indices.isEmpty() ? index(op, 0) : indices.get(0)), op.results());
    Value linear = op.result();
    for (int at = 1; at < indices.size(); at++) {
      code.compute(linear, List.of(linear, sizes.get(at - 1)), operator(IntegerOperator.MUL, code));
      code.compute(linear, List.of(linear, indices.get(at)), operator(IntegerOperator.ADD, code));
    }
  }

  static void delinearize(Operation op, Assembler code) {
    List<Value> sizes = LinearizeOps.innerSizes(op, op.numResults());
    code.move(op.operands(0, 1), op.results().subList(0, Math.min(1, op.numResults())));
    for (int at = op.numResults() - 1; at > 0; at--) {
      List<Value> operands = List.of(op.result(0), sizes.get(at - 1));
      code.compute(op.result(at), operands, divided(Math::floorMod));
      code.compute(op.result(0), operands, divided(Math::floorDiv));
    }
  }

  private static Computation divided(LongBinaryOperator division) {
    return (machine, in) -> {
      long size = AffineEvaluation.requireDivisor(in[1]);
      return size > 0 && in[0] instanceof Bits index
          ? new Bits(division.applyAsLong(index.value(), size))
          : RuntimeValue.POISON;
    };
  }
}

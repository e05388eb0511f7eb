package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.tensor.IndexLoop;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.List;

/** Runs a structured operation as the loops that it is lowered to, in their order. */
final class StructuredSemantics extends IndexLoop {
  /** What does not change between the runs of one operation. */
  private record Plan(
      List<AffineMap> maps,
      List<StructuredOp.LoopRange> ranges,
      List<ValueLayout> elements,
      List<Boolean> reads,
      int inputs) {}

  private final Plan plan;
  private final List<ShapedOperand> operands;

  private StructuredSemantics(Plan plan, List<ShapedOperand> operands) {
    super(
        plan.ranges.stream()
            .mapToLong(range -> operands.get(range.operand()).shape().get(range.dimension()))
            .toArray());
    this.plan = plan;
    this.operands = operands;
  }

  static void run(Operation op, Assembler code) {
    Plan plan =
        new Plan(
            StructuredOp.indexingMaps(op),
            StructuredOp.loopRanges(op),
            code.layouts(op.body().entry().arguments()),
            Lists.tabulate(op.numOperands(), at -> StructuredOp.reads(op, at)),
            StructuredOp.inputCount(op));
    IndexLoop.emit(
        op,
        code,
        (machine, in) ->
            new StructuredSemantics(
                plan,
                Lists.tabulate(
                    in.length,
                    at ->
                        ShapedOperand.of(
                            op.operand(at).type(), in[at], plan.elements.get(at), machine))));
  }

  /** Evaluates a subscript. A divisor that is not positive gives one that is out of bounds. */
  static long evaluate(AffineExpression expression, long[] loops) {
    if (!(expression instanceof AffineExpression.Binary binary)) {
      return expression instanceof AffineExpression.Literal literal
          ? literal.value()
          : loops[((AffineExpression.Dimension) expression).index()];
    }
    long left = evaluate(binary.left(), loops);
    long right = evaluate(binary.right(), loops);
    if (binary.operator().divides() && right <= 0) {
      return -1;
    }
    return switch (binary.operator()) {
      case ADD -> left + right;
      case MULTIPLY -> left * right;
      case FLOOR_DIVIDE -> Math.floorDiv(left, right);
      case CEILING_DIVIDE -> -Math.floorDiv(-left, right);
      case MODULO -> Math.floorMod(left, right);
    };
  }

  private long[] subscripts(int operand, Machine machine) {
    List<AffineExpression> results = plan.maps.get(operand).results();
    long[] subscripts = new long[results.size()];
    for (int at = 0; at < subscripts.length; at++) {
      machine.meter().spend(results.get(at).size() / Long.BYTES);
      subscripts[at] = evaluate(results.get(at), indices);
    }
    return subscripts;
  }

  @Override
  protected List<RuntimeValue> arguments(Machine machine) {
    machine.meter().spend(operands.size());
    return Lists.tabulate(
        operands.size(),
        at ->
            plan.reads.get(at)
                ? operands.get(at).get(subscripts(at, machine))
                : RuntimeValue.POISON);
  }

  @Override
  protected void accept(RuntimeValue[] yielded, Machine machine) {
    for (int index = 0; index < yielded.length; index++) {
      int operand = plan.inputs + index;
      operands.get(operand).set(subscripts(operand, machine), yielded[index]);
    }
  }

  @Override
  protected List<RuntimeValue> results() {
    return Lists.map(operands.subList(plan.inputs, operands.size()), ShapedOperand::finish);
  }
}

package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.semantics.FastMath;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Executes vector reductions, vector permutations and masked memory accesses. */
final class LaneIntrinsics {
  private static final String REDUCE = "vector.reduce.";

  private LaneIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    for (String name : "add mul and or xor smax smin umax umin".split(" ", -1)) {
      IntegerOperator operator = NumberIntrinsics.operator(name);
      table.add(
          REDUCE + name,
          use -> reduce(use.expect("I:i"), CombiningKinds.integer(operator, use.result())));
    }
    table.add(REDUCE + "fadd", use -> reduceFloats(use.expect("fF:0"), "fadd"));
    table.add(REDUCE + "fmul", use -> reduceFloats(use.expect("fF:0"), "fmul"));
    table.add(REDUCE + "fmax", use -> reduceFloats(use.expect("F:f"), "maxnum"));
    table.add(REDUCE + "fmin", use -> reduceFloats(use.expect("F:f"), "minnum"));
    table.add(REDUCE + "fmaximum", use -> reduceFloats(use.expect("F:f"), "maximum"));
    table.add(REDUCE + "fminimum", use -> reduceFloats(use.expect("F:f"), "minimum"));
    table.add("vector.reverse", use -> permute(use.expect("?:0"), LaneIntrinsics::reverse));
    table.add(
        "stepvector",
        use ->
            permute(use.expect(":I"), (in, lane) -> Numbers.of(lane, use.result().lane().width())));
    table.add(
        "vector.interleave2",
        use -> permute(use.expect("?0:?"), (in, lane) -> at(in[lane % 2], lane / 2)));
    table.add("vector.extract", use -> permute(use.expect("?i:?"), LaneIntrinsics::extract));
    table.add("vector.insert", use -> permute(use.expect("??i:0"), LaneIntrinsics::insert));
    table.add("get.active.lane.mask", LaneIntrinsics::activeLanes);
    table.add("masked.load masked.gather masked.expandload", LaneIntrinsics::load);
    table.add("masked.store masked.scatter masked.compressstore", LaneIntrinsics::store);
  }

  private static RuntimeValue reverse(RuntimeValue[] in, int lane) {
    return at(in[0], ((AggregateValue) in[0]).size() - 1 - lane);
  }

  private static RuntimeValue extract(RuntimeValue[] in, int lane) {
    return at(in[0], Numbers.requireLong(in[1], "the index") + lane);
  }

  private static RuntimeValue insert(RuntimeValue[] in, int lane) {
    long inner = lane - Numbers.requireLong(in[2], "the index");
    return in[1] instanceof AggregateValue part && inner >= 0 && inner < part.size()
        ? at(part, inner)
        : at(in[0], lane);
  }

  private static void reduceFloats(IntrinsicCall use, String name) {
    ValueLayout scalar = use.result();
    Computation function = FloatFunctions.named(name, Floats.typeOf(scalar));
    reduce(use, FastMath.around(use.op().flags(), List.of(scalar, scalar), scalar, function));
  }

  private static RuntimeValue at(RuntimeValue vector, long lane) {
    return vector instanceof AggregateValue group && lane >= 0 && lane < group.size()
        ? group.get((int) lane)
        : RuntimeValue.POISON;
  }

  /** Reduces the lanes in order, starting from the start value if there is one. */
  private static void reduce(IntrinsicCall use, Computation combine) {
    int last = use.arguments().size() - 1;
    use.require(
        use.layout(last).kind() == ValueLayout.Kind.VECTOR
            && use.lane(last).type().equals(use.result().type()));
    use.compute(
        (machine, in) -> {
          AggregateValue lanes = (AggregateValue) in[last];
          RuntimeValue total = last == 0 ? lanes.get(0) : in[0];
          for (int lane = 1 - last; lane < lanes.size(); lane++) {
            machine.meter().spend(1);
            total = combine.apply(machine, new RuntimeValue[] {total, lanes.get(lane)});
          }
          return total;
        });
  }

  private static void permute(
      IntrinsicCall use, BiFunction<RuntimeValue[], Integer, RuntimeValue> lane) {
    ValueLayout result = use.result();
    use.require(result.kind() == ValueLayout.Kind.VECTOR);
    for (Value each : use.arguments()) {
      use.require(
          !(each.type() instanceof VectorType vector)
              || vector.element().equals(result.lane().type()));
    }
    use.compute(
        (machine, in) -> AggregateValue.of(result.scalars(), index -> lane.apply(in, index)));
  }

  private static void activeLanes(IntrinsicCall use) {
    int width = use.expect("i0:I").layout(0).width();
    permute(
        use,
        (in, lane) -> {
          if (!Numbers.isDefined(in[0]) || !Numbers.isDefined(in[1])) {
            return RuntimeValue.POISON;
          }
          BigInteger index = Numbers.unsigned(in[0], width).add(BigInteger.valueOf(lane));
          return Bits.of(index.compareTo(Numbers.unsigned(in[1], width)) < 0);
        });
  }

  /** Drops the alignment argument that the masked intrinsics had before LLVM 22. */
  private static IntrinsicCall withoutAlignment(IntrinsicCall use) {
    List<Value> arguments =
        use.arguments().stream().filter(each -> !(each.type() instanceof IntegerType)).toList();
    return new IntrinsicCall(use.name(), use.op(), arguments, use.code());
  }

  /** Calls the visitor with each lane that the mask enables, and that lane's address. */
  private static void forEachLane(
      IntrinsicCall use,
      ValueLayout vector,
      RuntimeValue base,
      RuntimeValue mask,
      BiConsumer<Integer, RuntimeValue> visitor) {
    boolean isCompact = use.name().endsWith("expandload") || use.name().endsWith("compressstore");
    int taken = 0;
    for (int lane = 0; lane < vector.scalars(); lane++) {
      if (ControlSemantics.holds(at(mask, lane))) {
        visitor.accept(
            lane,
            base instanceof Pointer first
                ? first.plus(vector.offset(isCompact ? taken++ : lane))
                : at(base, lane));
      }
    }
  }

  private static boolean canAccess(ValueLayout vector, ValueLayout address) {
    return vector.kind() == ValueLayout.Kind.VECTOR
        && !vector.isPacked()
        && address.kind() == ValueLayout.Kind.POINTER;
  }

  private static void load(IntrinsicCall given) {
    IntrinsicCall use = withoutAlignment(given);
    ValueLayout vector = use.expect(use.arguments().size() == 2 ? "?I:?" : "?I?:2").result();
    use.require(canAccess(vector, use.lane(0)));
    use.compute(
        (machine, in) -> {
          RuntimeValue passThru = in.length > 2 ? in[2] : vector.poison();
          List<RuntimeValue> lanes = new ArrayList<>(((AggregateValue) passThru).members());
          forEachLane(
              use,
              vector,
              in[0],
              in[1],
              (lane, address) -> lanes.set(lane, machine.memory().load(address, vector.lane(), 1)));
          return new AggregateValue(lanes);
        });
  }

  private static void store(IntrinsicCall given) {
    IntrinsicCall use = withoutAlignment(given).expect("??I:");
    ValueLayout vector = use.layout(0);
    use.require(canAccess(vector, use.lane(1)));
    use.act(
        (frame, in) ->
            forEachLane(
                use,
                vector,
                in[1],
                in[2],
                (lane, address) ->
                    frame.memory().store(address, vector.lane(), 1, at(in[0], lane))));
  }
}

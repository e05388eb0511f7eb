package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.semantics.FastMath;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Executes vector reductions and masked memory accesses. */
final class LaneIntrinsics {
  private static final String REDUCE = "vector.reduce.";

  private LaneIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    for (String name : "add mul and or xor smax smin umax umin".split(" ", -1)) {
      IntegerOperator operator = NumberIntrinsics.operator(name);
      table.add(
          REDUCE + name,
          call -> reduce(call.expect("I:i"), CombiningKinds.integer(operator, call.result())));
    }
    table.add(REDUCE + "fadd", call -> reduceFloats(call.expect("fF:0"), "fadd"));
    table.add(REDUCE + "fmul", call -> reduceFloats(call.expect("fF:0"), "fmul"));
    table.add(REDUCE + "fmax", call -> reduceFloats(call.expect("F:f"), "maxnum"));
    table.add(REDUCE + "fmin", call -> reduceFloats(call.expect("F:f"), "minnum"));
    table.add(REDUCE + "fmaximum", call -> reduceFloats(call.expect("F:f"), "maximum"));
    table.add(REDUCE + "fminimum", call -> reduceFloats(call.expect("F:f"), "minimum"));
    table.add("vector.partial.reduce.add", call -> reducePartly(call.expect("I?:0")));
    table.add("masked.load masked.gather masked.expandload", LaneIntrinsics::load);
    table.add("masked.store masked.scatter masked.compressstore", LaneIntrinsics::store);
  }

  /** Adds the lanes into those of an accumulator. Only the total of the result is specified. */
  private static void reducePartly(IntrinsicCall call) {
    call.require(
        call.layout(0).hasLanes()
            && call.layout(1).hasLanes()
            && call.lane(0).type().equals(call.lane(1).type()));
    Computation add = CombiningKinds.integer(IntegerOperator.ADD, call.lane(0));
    call.compute(
        (machine, in) -> {
          machine.use(Nondeterminism.VALUE);
          machine.meter().spend(call.layout(1).scalars());
          List<RuntimeValue> sums = new ArrayList<>(((AggregateValue) in[0]).members());
          for (int lane = 0; lane < ((AggregateValue) in[1]).size(); lane++) {
            RuntimeValue[] terms = {sums.get(lane % sums.size()), at(in[1], lane)};
            sums.set(lane % sums.size(), add.apply(machine, terms));
          }
          return new AggregateValue(sums);
        });
  }

  private static void reduceFloats(IntrinsicCall call, String name) {
    ValueLayout scalar = call.result();
    Computation function = FloatFunctions.named(name, Floats.typeOf(scalar));
    reduce(call, FastMath.around(call.op().flags(), List.of(scalar, scalar), scalar, function));
  }

  /** Returns a lane, or poison if there is none. */
  static RuntimeValue at(RuntimeValue vector, long lane) {
    return vector instanceof AggregateValue group && lane >= 0 && lane < group.size()
        ? group.get((int) lane)
        : RuntimeValue.POISON;
  }

  /** Reduces the lanes in order, starting from the start value if there is one. */
  private static void reduce(IntrinsicCall call, Computation combine) {
    int last = call.arguments().size() - 1;
    call.require(
        call.layout(last).kind() == ValueLayout.Kind.VECTOR
            && call.lane(last).type().equals(call.result().type()));
    call.compute(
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

  /** Drops the alignment argument that the masked intrinsics had before LLVM 22. */
  private static IntrinsicCall withoutAlignment(IntrinsicCall call) {
    List<Value> arguments =
        call.arguments().stream().filter(each -> !(each.type() instanceof IntegerType)).toList();
    return call.withArguments(arguments);
  }

  /** Calls the visitor with each lane that the mask enables, and that lane's address. */
  private static void forEachLane(
      IntrinsicCall call,
      ValueLayout vector,
      RuntimeValue base,
      RuntimeValue mask,
      BiConsumer<Integer, RuntimeValue> visitor) {
    boolean isCompact = call.name().endsWith("expandload") || call.name().endsWith("compressstore");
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
    IntrinsicCall call = withoutAlignment(given);
    ValueLayout vector = call.expect(call.arguments().size() == 2 ? "?I:?" : "?I?:2").result();
    call.require(canAccess(vector, call.lane(0)));
    call.compute(
        (machine, in) -> {
          RuntimeValue passThru = in.length > 2 ? in[2] : vector.poison();
          List<RuntimeValue> lanes = new ArrayList<>(((AggregateValue) passThru).members());
          forEachLane(
              call,
              vector,
              in[0],
              in[1],
              (lane, address) -> lanes.set(lane, machine.memory().load(address, vector.lane(), 1)));
          return new AggregateValue(lanes);
        });
  }

  private static void store(IntrinsicCall given) {
    IntrinsicCall call = withoutAlignment(given).expect("??I:");
    ValueLayout vector = call.layout(0);
    call.require(canAccess(vector, call.lane(1)));
    call.act(
        (frame, in) ->
            forEachLane(
                call,
                vector,
                in[1],
                in[2],
                (lane, address) ->
                    frame.memory().store(address, vector.lane(), 1, at(in[0], lane))));
  }
}

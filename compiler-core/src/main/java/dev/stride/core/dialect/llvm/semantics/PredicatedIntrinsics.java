package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Executes the vector-predicated intrinsics, whose last two arguments are a mask and a length. A
 * disabled lane of a result may hold anything. Here it holds what LLVM's expansion leaves there,
 * the result without a mask, and the run is marked as having made that choice.
 */
final class PredicatedIntrinsics {
  private static final String VP = "vp.";
  private static final String REDUCE = "vp.reduce.";

  private PredicatedIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    for (String name : "add sub mul and or xor shl ashr lshr smax smin umax umin".split(" ", -1)) {
      table.add(VP + name, call -> lanewise(call.expect("I0Ii:0"), integer(name, call)));
    }
    for (String name : "sdiv udiv srem urem".split(" ", -1)) {
      table.add(VP + name, call -> divide(call.expect("I0Ii:0"), integer(name, call)));
    }
    for (String name : "fadd fsub fmul fdiv frem".split(" ", -1)) {
      table.add(VP + name, call -> lanewise(call.expect("F0Ii:0"), floating(name, call)));
    }
    table.add("vp.fneg", call -> lanewise(call.expect("FIi:0"), floating("fneg", call)));
    table.add("vp.fma", call -> lanewise(call.expect("F00Ii:0"), floating("fma", call)));
    table.add("vp.fmuladd", call -> lanewise(call.expect("F00Ii:0"), floating("fmuladd", call)));
    String plain =
        "sqrt fabs copysign minnum maxnum minimum maximum ceil floor round roundeven rint nearbyint lrint llrint"
            + " abs bswap bitreverse ctpop ctlz cttz fshl fshr sadd.sat uadd.sat ssub.sat usub.sat is.fpclass";
    table.add(VP + plain.replace(" ", " " + VP), PredicatedIntrinsics::withoutPredicate);
    addCasts(table);
    addReductions(table);
    table.add("vp.select vp.merge", call -> select(call.expect("I?1i:1")));
    table.add("vp.load", call -> load(call.expect("pIi:?"), false));
    table.add("vp.store", call -> store(call.expect("?pIi:"), false));
    table.add("experimental.vp.strided.load", call -> load(call.expect("piIi:?"), true));
    table.add("experimental.vp.strided.store", call -> store(call.expect("?piIi:"), true));
  }

  private static void addCasts(IntrinsicSemantics.Table table) {
    table.add(
        "vp.trunc vp.zext", call -> cast(call.expect("IIi:I"), CastSemantics.resizing(false)));
    table.add("vp.sext", call -> cast(call.expect("IIi:I"), CastSemantics.resizing(true)));
    table.add("vp.uitofp", call -> cast(call.expect("IIi:F"), CastSemantics.toFloat(false)));
    table.add("vp.sitofp", call -> cast(call.expect("IIi:F"), CastSemantics.toFloat(true)));
    table.add("vp.fptoui", call -> cast(call.expect("FIi:I"), CastSemantics.toInteger(false)));
    table.add("vp.fptosi", call -> cast(call.expect("FIi:I"), CastSemantics.toInteger(true)));
    table.add(
        "vp.fptrunc vp.fpext", call -> cast(call.expect("FIi:F"), CastSemantics::betweenFloats));
  }

  private static void addReductions(IntrinsicSemantics.Table table) {
    for (String name : "add mul and or xor smax smin umax umin".split(" ", -1)) {
      table.add(REDUCE + name, call -> reduce(call.expect("iIIi:0"), integer(name, call)));
    }
    Map.of("fadd", "fadd", "fmul", "fmul", "fmax", "maxnum", "fmin", "minnum")
        .forEach(
            (name, function) ->
                table.add(
                    REDUCE + name,
                    call -> reduce(call.expect("fFIi:0"), floating(function, call))));
  }

  private static Computation integer(String name, IntrinsicCall call) {
    return CombiningKinds.integer(NumberIntrinsics.operator(name), call.lane(0));
  }

  private static Computation floating(String name, IntrinsicCall call) {
    return CombiningKinds.floating(name, call.lane(0));
  }

  private static RuntimeValue at(RuntimeValue vector, int lane) {
    return ((AggregateValue) vector).get(lane);
  }

  /** Returns the number of lanes, which the mask at this index must have too. */
  private static int lanes(IntrinsicCall call, ValueLayout vector, int mask) {
    call.require(
        vector.kind() == ValueLayout.Kind.VECTOR
            && vector.type() instanceof VectorType
            && VectorType.sameShape(vector.type(), call.layout(mask).type()));
    return vector.scalars();
  }

  private static int lanes(IntrinsicCall call, ValueLayout vector) {
    return lanes(call, vector, call.arguments().size() - 2);
  }

  private static boolean isEnabled(RuntimeValue[] in, int mask, int lane) {
    long length = Numbers.requireLong(in[in.length - 1], "the vector length");
    if (length < 0 || length > ((AggregateValue) in[mask]).size()) {
      throw StopException.undefined("the vector length %s exceeds the vector", length);
    }
    return lane < length && ControlSemantics.holds(at(in[mask], lane));
  }

  private static boolean isEnabled(RuntimeValue[] in, int lane) {
    return isEnabled(in, in.length - 2, lane);
  }

  /** Emits a step that marks the run if any lane of the result is disabled. */
  private static void noteDisabled(IntrinsicCall call) {
    int count = lanes(call, call.result());
    call.act(
        (frame, in) -> {
          if (!IntStream.range(0, count).allMatch(lane -> isEnabled(in, lane))) {
            frame.machine().use(Nondeterminism.VALUE);
          }
        });
  }

  private static void lanewise(IntrinsicCall call, Computation scalar) {
    noteDisabled(call);
    Computation all = Lanes.over(call.result(), scalar);
    call.compute((machine, in) -> all.apply(machine, Arrays.copyOf(in, in.length - 2)));
  }

  private static void withoutPredicate(IntrinsicCall call) {
    int count = call.arguments().size() - 2;
    call.require(count > 0);
    noteDisabled(call.expect("?".repeat(count) + "Ii:?"));
    IntrinsicSemantics.translate(
        new IntrinsicCall(
            call.name().substring(VP.length()),
            call.op(),
            call.arguments().subList(0, count),
            call.code()));
  }

  /** A disabled lane divides by 1. */
  private static void divide(IntrinsicCall call, Computation scalar) {
    noteDisabled(call);
    RuntimeValue one = Numbers.of(1, call.lane(0).width());
    call.compute(
        (machine, in) ->
            AggregateValue.of(
                call.result().scalars(),
                lane -> {
                  RuntimeValue divisor = isEnabled(in, lane) ? at(in[1], lane) : one;
                  return scalar.apply(machine, new RuntimeValue[] {at(in[0], lane), divisor});
                }));
  }

  /** The plain cast reads the first operand of the operation, and ignores the others. */
  private static void cast(IntrinsicCall call, Executable plain) {
    call.require(call.op().operands().equals(call.arguments()));
    noteDisabled(call);
    plain.translate(call.op(), call.code());
  }

  private static void select(IntrinsicCall call) {
    int count = lanes(call, call.result(), 0);
    call.compute(
        (machine, in) ->
            AggregateValue.of(count, lane -> at(in[isEnabled(in, 0, lane) ? 1 : 2], lane)));
  }

  private static void reduce(IntrinsicCall call, Computation combine) {
    int count = lanes(call, call.layout(1));
    call.require(call.lane(1).type().equals(call.result().type()));
    call.compute(
        (machine, in) -> {
          machine.meter().spend(count);
          RuntimeValue total = in[0];
          for (int lane = 0; lane < count; lane++) {
            if (isEnabled(in, lane)) {
              total = combine.apply(machine, new RuntimeValue[] {total, at(in[1], lane)});
            }
          }
          return total;
        });
  }

  /** Returns the address of a lane. The pointer is at this index, and any stride follows it. */
  private static RuntimeValue address(
      RuntimeValue[] in, int pointer, boolean isStrided, ValueLayout vector, int lane) {
    long offset =
        isStrided ? Numbers.requireLong(in[pointer + 1], "the stride") * lane : vector.offset(lane);
    return in[pointer] instanceof Pointer base ? base.plus(offset) : in[pointer];
  }

  private static void load(IntrinsicCall call, boolean isStrided) {
    ValueLayout vector = call.result();
    int count = lanes(call, vector);
    call.require(!vector.isPacked());
    call.compute(
        (machine, in) ->
            AggregateValue.of(
                count,
                lane ->
                    isEnabled(in, lane)
                        ? machine
                            .memory()
                            .load(address(in, 0, isStrided, vector, lane), vector.lane(), 1)
                        : RuntimeValue.POISON));
  }

  private static void store(IntrinsicCall call, boolean isStrided) {
    ValueLayout vector = call.layout(0);
    int count = lanes(call, vector);
    call.require(!vector.isPacked());
    call.act(
        (frame, in) -> {
          for (int lane = 0; lane < count; lane++) {
            if (isEnabled(in, lane)) {
              RuntimeValue address = address(in, 1, isStrided, vector, lane);
              frame.memory().store(address, vector.lane(), 1, at(in[0], lane));
            }
          }
        });
  }
}

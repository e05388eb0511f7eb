package dev.stride.core.dialect.llvm.semantics;

import static dev.stride.core.dialect.llvm.semantics.LaneIntrinsics.at;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Executes the intrinsics that rearrange, number or search the lanes of vectors. */
final class PermutationIntrinsics {
  private static final int MAX_FACTOR = 8;

  private PermutationIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    table.add(
        "vector.reverse",
        call -> permute(call.expect("?:0"), (in, lane) -> at(in[0], size(in[0]) - 1L - lane)));
    table.add(
        "stepvector",
        call ->
            permute(
                call.expect(":I"), (in, lane) -> Numbers.of(lane, call.result().lane().width())));
    for (int each = 2; each <= MAX_FACTOR; each++) {
      int factor = each;
      table.add(
          "vector.interleave" + factor,
          call ->
              permute(
                  call.expect("?" + "0".repeat(factor - 1) + ":?"),
                  (in, lane) -> at(in[lane % factor], lane / factor)));
      table.add("vector.deinterleave" + factor, call -> deinterleave(call.expect("?:?"), factor));
    }
    table.add(
        "vector.extract", call -> permute(call.expect("?i:?"), PermutationIntrinsics::extract));
    table.add(
        "vector.insert", call -> permute(call.expect("??i:0"), PermutationIntrinsics::insert));
    table.add(
        "vector.splice vector.splice.left vector.splice.right",
        call -> splice(call.expect("?0i:0")));
    table.add(
        "matrix.transpose",
        call -> permute(call.expect("?ii:0"), PermutationIntrinsics::transpose));
    table.add("get.active.lane.mask", PermutationIntrinsics::activeLanes);
    table.add("experimental.vector.compress", call -> compress(call.expect("?I0:0")));
    table.add("experimental.cttz.elts", call -> countTrailingZeros(call.expect("Ii:i")));
    table.add("experimental.vector.extract.last.active", call -> lastActive(call.expect("?I?:2")));
    table.add("experimental.vector.match", call -> match(call.expect("I?I:2")));
  }

  private static int size(RuntimeValue vector) {
    return ((AggregateValue) vector).size();
  }

  private static void permute(
      IntrinsicCall call, BiFunction<RuntimeValue[], Integer, RuntimeValue> lane) {
    ValueLayout result = call.result();
    call.require(result.kind() == ValueLayout.Kind.VECTOR);
    for (Value each : call.arguments()) {
      call.require(
          !(each.type() instanceof VectorType vector)
              || vector.element().equals(result.lane().type()));
    }
    call.compute(
        (machine, in) -> AggregateValue.of(result.scalars(), index -> lane.apply(in, index)));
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

  /** The matrix is stored by columns, and its numbers of rows and columns follow it. */
  private static RuntimeValue transpose(RuntimeValue[] in, int lane) {
    long rows = Numbers.requireLong(in[1], "the number of rows");
    long columns = Math.max(1, Numbers.requireLong(in[2], "the number of columns"));
    return at(in[0], lane % columns * rows + lane / columns);
  }

  private static void deinterleave(IntrinsicCall call, int factor) {
    Type part = new VectorType(call.layout(0).count() / factor, false, call.lane(0).type());
    call.require(
        call.result().kind() == ValueLayout.Kind.STRUCT
            && call.result().count() == factor
            && Lists.all(call.result().members(), each -> each.type().equals(part)));
    int length = call.result().member(0).scalars();
    call.compute(
        (machine, in) ->
            AggregateValue.of(
                factor,
                first ->
                    AggregateValue.of(length, lane -> at(in[0], (long) lane * factor + first))));
  }

  /** Takes a window of two joined vectors. The plain form goes right for a negative offset. */
  private static void splice(IntrinsicCall call) {
    boolean isPlain = call.name().endsWith("splice");
    permute(
        call,
        (in, lane) -> {
          int size = size(in[0]);
          long offset = Numbers.isDefined(in[2]) ? Numbers.low(in[2]) : Integer.MAX_VALUE;
          boolean goesRight = isPlain ? offset < 0 : call.name().endsWith("right");
          long distance = isPlain ? Math.abs(offset) : offset;
          long index = lane + (goesRight ? size - distance : distance);
          return distance < 0 || distance > size
              ? RuntimeValue.POISON
              : index < size ? at(in[0], index) : at(in[1], index - size);
        });
  }

  private static void activeLanes(IntrinsicCall call) {
    int width = call.expect("i0:I").layout(0).width();
    permute(
        call,
        (in, lane) -> {
          if (!Numbers.isDefined(in[0]) || !Numbers.isDefined(in[1])) {
            return RuntimeValue.POISON;
          }
          BigInteger index = Numbers.unsigned(in[0], width).add(BigInteger.valueOf(lane));
          return Bits.of(index.compareTo(Numbers.unsigned(in[1], width)) < 0);
        });
  }

  /** Emits a function of the lanes that a mask enables. An undefined mask gives poison. */
  private static void withMask(
      IntrinsicCall call, int mask, BiFunction<RuntimeValue[], int[], RuntimeValue> function) {
    call.require(
        call.layout(0).kind() == ValueLayout.Kind.VECTOR
            && VectorType.sameShape(call.layout(0).type(), call.layout(mask).type()));
    call.compute(
        (machine, in) -> {
          List<RuntimeValue> bits = ((AggregateValue) in[mask]).members();
          machine.meter().spend(bits.size());
          return Lists.all(bits, Numbers::isDefined)
              ? function.apply(
                  in,
                  IntStream.range(0, bits.size())
                      .filter(lane -> Numbers.signed(bits.get(lane)).signum() != 0)
                      .toArray())
              : call.result().poison();
        });
  }

  private static void compress(IntrinsicCall call) {
    withMask(
        call,
        1,
        (in, enabled) ->
            AggregateValue.of(
                size(in[0]),
                lane -> lane < enabled.length ? at(in[0], enabled[lane]) : at(in[2], lane)));
  }

  private static void countTrailingZeros(IntrinsicCall call) {
    withMask(
        call,
        0,
        (in, enabled) ->
            enabled.length == 0 && !in[1].equals(Bits.ZERO)
                ? RuntimeValue.POISON
                : Numbers.of(
                    enabled.length == 0 ? size(in[0]) : enabled[0], call.result().width()));
  }

  private static void lastActive(IntrinsicCall call) {
    call.require(call.lane(0).type().equals(call.result().type()));
    withMask(
        call,
        1,
        (in, enabled) -> enabled.length == 0 ? in[2] : at(in[0], enabled[enabled.length - 1]));
  }

  private static void match(IntrinsicCall call) {
    call.require(
        call.layout(1).kind() == ValueLayout.Kind.VECTOR && call.result().lane().width() == 1);
    withMask(
        call,
        2,
        (in, enabled) -> {
          Set<RuntimeValue> wanted = Set.copyOf(((AggregateValue) in[1]).members());
          boolean areDefined = wanted.stream().allMatch(Numbers::isDefined);
          RuntimeValue[] found = new RuntimeValue[size(in[0])];
          Arrays.fill(found, Bits.ZERO);
          for (int lane : enabled) {
            found[lane] =
                areDefined && Numbers.isDefined(at(in[0], lane))
                    ? Bits.of(wanted.contains(at(in[0], lane)))
                    : RuntimeValue.POISON;
          }
          return new AggregateValue(List.of(found));
        });
  }
}

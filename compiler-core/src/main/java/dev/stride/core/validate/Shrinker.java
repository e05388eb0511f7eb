package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Simplifies a counterexample greedily for as long as it still shows a difference. */
final class Shrinker {
  private static final int MAX_TRIALS = 400;
  private static final long MAX_STEPS = 2_000_000;

  private final FunctionPair pair;
  private final long limit;
  private TrialInput input;
  private Trial.Finding finding;
  private int trials;
  private long steps;

  private Shrinker(FunctionPair pair, TrialInput input, Trial.Finding finding, long limit) {
    this.pair = pair;
    this.input = input;
    this.finding = finding;
    this.limit = limit;
    this.steps = finding.steps();
  }

  static Trial.Finding shrink(
      FunctionPair pair, TrialInput input, Trial.Finding finding, long limit) {
    Shrinker shrinker = new Shrinker(pair, input, finding, limit);
    TrialInput last = null;
    while (!shrinker.input.equals(last)) {
      last = shrinker.input;
      shrinker.round();
    }
    return shrinker.finding;
  }

  private void round() {
    for (int index = 0; index < input.arguments().size(); index++) {
      int at = index;
      takeFirst(simpler(index).stream().map(choice -> input.with(at, choice)).toList());
    }
    takeFirst(input.profile().simplifications().stream().map(input::with).toList());
  }

  private void takeFirst(List<TrialInput> candidates) {
    for (TrialInput candidate : candidates) {
      if (!candidate.equals(input) && trials++ < MAX_TRIALS && steps < MAX_STEPS) {
        Trial.Finding next = Trial.run(pair, candidate, limit);
        steps += next.steps();
        if (next.result() == Trial.Result.DIFFERS) {
          input = candidate;
          finding = next;
          return;
        }
      }
    }
  }

  private List<TrialInput.Choice> simpler(int index) {
    FunctionPair.Param param = pair.params.get(index);
    TrialInput.Choice choice = input.arguments().get(index);
    if (choice instanceof TrialInput.IntoBuffer place) {
      return simpler(place, index, param.layout().type());
    } else if (param.isBuffer()) {
      return List.of(new TrialInput.IntoBuffer(index, 0, List.of()));
    }
    List<RuntimeValue> values =
        choice instanceof TrialInput.Fixed plain
            ? simpler(plain.value(), param.layout())
            : List.of();
    return values.stream()
        .filter(each -> param.guarantee().admits(each, param.layout()))
        .<TrialInput.Choice>map(TrialInput.Fixed::new)
        .toList();
  }

  private static List<TrialInput.Choice> simpler(
      TrialInput.IntoBuffer place, int index, Type type) {
    List<TrialInput.Choice> all = new ArrayList<>();
    all.add(new TrialInput.IntoBuffer(index, 0, place.sizes()));
    all.add(new TrialInput.IntoBuffer(place.owner(), 0, place.sizes()));
    for (int dimension = 0;
        type instanceof MemRefType memref && dimension < memref.rank();
        dimension++) {
      if (memref.shape().get(dimension) == ShapedType.DYNAMIC && place.sizes().get(dimension) > 1) {
        List<Long> sizes = new ArrayList<>(place.sizes());
        sizes.set(dimension, sizes.get(dimension) - 1);
        all.add(new TrialInput.IntoBuffer(place.owner(), place.offset(), sizes));
      }
    }
    return all;
  }

  private static List<RuntimeValue> simpler(RuntimeValue value, ValueLayout layout) {
    if (!layout.isScalar()) {
      return List.of();
    } else if (!Numbers.isDefined(value)) {
      return List.of(layout.zero(), layout.ofBits(BigInteger.ONE));
    } else if (layout.type() instanceof FloatType type) {
      return Stream.of(1.0, 2.0, 0.0)
          .map(each -> Floats.of(each, type))
          .takeWhile(each -> !each.equals(value))
          .toList();
    }
    BigInteger number = Numbers.signed(value);
    return Stream.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            BigInteger.TWO,
            BigInteger.ONE.negate(),
            number.shiftRight(Byte.SIZE),
            number.divide(BigInteger.TWO),
            number.subtract(BigInteger.valueOf(number.signum())))
        .filter(each -> each.abs().compareTo(number.abs()) < 0)
        .distinct()
        .map(each -> Numbers.of(each, layout.width()))
        .toList();
  }
}

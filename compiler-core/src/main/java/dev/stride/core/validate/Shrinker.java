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
  private static final int MOST_TRIALS = 400;
  private static final long MOST_STEPS = 2_000_000;

  private final FunctionPair subject;
  private final long limit;
  private TrialInput input;
  private Trial.Finding finding;
  private int trials;
  private long steps;

  private Shrinker(FunctionPair subject, TrialInput input, Trial.Finding finding, long limit) {
    this.subject = subject;
    this.input = input;
    this.finding = finding;
    this.limit = limit;
  }

  static Trial.Finding shrink(
      FunctionPair subject, TrialInput input, Trial.Finding finding, long limit) {
    Shrinker shrinker = new Shrinker(subject, input, finding, limit);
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
      takeFirst(plainer(index).stream().map(choice -> input.with(at, choice)).toList());
    }
    takeFirst(input.mix().simplifications().stream().map(input::with).toList());
  }

  private void takeFirst(List<TrialInput> candidates) {
    for (TrialInput candidate : candidates) {
      if (!candidate.equals(input) && trials++ < MOST_TRIALS && steps < MOST_STEPS) {
        Trial.Finding next = Trial.run(subject, candidate, limit);
        steps += next.steps();
        if (next.result() == Trial.Result.DIFFERS) {
          input = candidate;
          finding = next;
          return;
        }
      }
    }
  }

  private List<TrialInput.Choice> plainer(int index) {
    FunctionPair.Input parameter = subject.parameters.get(index);
    TrialInput.Choice choice = input.arguments().get(index);
    if (choice instanceof TrialInput.IntoBuffer place) {
      return plainer(place, index, parameter.form().type());
    } else if (parameter.isBuffer()) {
      return List.of(new TrialInput.IntoBuffer(index, 0, List.of()));
    }
    List<RuntimeValue> values =
        choice instanceof TrialInput.Plain plain
            ? plainer(plain.value(), parameter.form())
            : List.of();
    return values.stream()
        .filter(each -> parameter.promise().admits(each, parameter.form()))
        .<TrialInput.Choice>map(TrialInput.Plain::new)
        .toList();
  }

  private static List<TrialInput.Choice> plainer(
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

  private static List<RuntimeValue> plainer(RuntimeValue value, ValueLayout form) {
    if (form.type() instanceof FloatType type) {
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
        .map(each -> Numbers.of(each, form.width()))
        .toList();
  }
}

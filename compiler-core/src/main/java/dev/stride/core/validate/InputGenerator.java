package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Generates inputs for a function: new ones, which start small, and mutations of the corpus. */
final class InputGenerator {
  private static final int[] SIZES = {1, 2, 3, 0, 4, 5, 3, 6, 2, 9, 4, 8, 12, 17, 3, 5, 34, 7, 67};

  /** This many initial inputs use small values and no special features. */
  private static final int PLAIN_INPUTS = 6;

  private static final List<InputProfile.Integers> INTEGERS =
      Stream.concat(
              Stream.of(
                  InputProfile.Integers.POSITIVE,
                  InputProfile.Integers.POSITIVE,
                  InputProfile.Integers.MENTIONED),
              Stream.of(InputProfile.Integers.values()))
          .toList();

  private final FunctionPair subject;
  private final SplittableRandom random;
  private int largestSize = Integer.MAX_VALUE;
  private int made;

  InputGenerator(FunctionPair subject, long seed) {
    this.subject = subject;
    this.random = new SplittableRandom(seed);
  }

  /** Lowers the size of future inputs, because this one timed out. */
  void avoid(TrialInput input) {
    if (input.mix().integers().compareTo(InputProfile.Integers.SIGNED) <= 0) {
      largestSize = Math.max(3, Math.min(largestSize, input.mix().size() - 1));
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private InputProfile mix(int wanted) {
    int size = wanted <= largestSize ? wanted : random.nextInt(1, largestSize + 1);
    if (made < PLAIN_INPUTS) {
      InputProfile.Integers integers =
          made % 2 == 0 ? InputProfile.Integers.EQUAL : InputProfile.Integers.POSITIVE;
      return new InputProfile(
          size, integers, InputProfile.Reals.values()[made / 2 % 2], Set.of(), -1);
    }
    Set<InputProfile.Feature> features = EnumSet.noneOf(InputProfile.Feature.class);
    for (InputProfile.Feature feature : InputProfile.Feature.values()) {
      if (random.nextInt(feature == InputProfile.Feature.NULLS ? 5 : 2) == 0) {
        features.add(feature);
      }
    }
    InputProfile.Reals reals =
        random.nextInt(4) == 0
            ? InputProfile.Reals.SPECIAL
            : InputProfile.Reals.values()[random.nextInt(2)];
    InputProfile.Integers integers = pick(INTEGERS);
    int throwingCall = random.nextInt(5) == 0 ? random.nextInt(1 << random.nextInt(1, 5)) : -1;
    return new InputProfile(size, integers, reals, features, throwingCall);
  }

  /** Returns a new input, or a mutation of one from the corpus. */
  TrialInput next(List<TrialInput> promising) {
    TrialInput input =
        made >= SIZES.length && !promising.isEmpty() && random.nextBoolean()
            ? vary(pick(promising))
            : fresh(mix(SIZES[made % SIZES.length]));
    made++;
    return input;
  }

  private TrialInput fresh(InputProfile mix) {
    List<TrialInput.Choice> arguments =
        Lists.tabulate(subject.parameters.size(), at -> choose(at, mix));
    return new TrialInput(random.nextLong(), mix, arguments);
  }

  private TrialInput vary(TrialInput model) {
    InputProfile mix = mix(SIZES[random.nextInt(SIZES.length)]);
    if (model.arguments().isEmpty() || random.nextInt(3) == 0) {
      return new TrialInput(
          random.nextLong(), random.nextBoolean() ? mix : model.mix(), model.arguments());
    }
    TrialInput input = model;
    do {
      int index = random.nextInt(model.arguments().size());
      input = input.with(index, choose(index, mix));
    } while (random.nextInt(3) == 0);
    return input;
  }

  private TrialInput.Choice choose(int index, InputProfile mix) {
    FunctionPair.Input parameter = subject.parameters.get(index);
    ValueLayout form = parameter.form();
    if (form.kind() == ValueLayout.Kind.INTEGER || form.kind() == ValueLayout.Kind.FLOAT) {
      return new TrialInput.Plain(
          new NumberGenerator(subject.vocabulary, mix)
              .draw(form, parameter.promise(), true, random));
    } else if (!parameter.isBuffer()) {
      return new TrialInput.Drawn();
    } else if (form.kind() == ValueLayout.Kind.POINTER
        && mix.has(InputProfile.Feature.NULLS)
        && !parameter.promise().nonNull()
        && random.nextBoolean()) {
      return new TrialInput.Plain(Pointer.NULL);
    }
    List<Long> sizes = form.type() instanceof MemRefType type ? sizes(type, mix) : List.of();
    boolean shares =
        mix.has(InputProfile.Feature.OVERLAPS) && !parameter.isAlone() && random.nextInt(4) > 0;
    if (shares
        && form.kind() == ValueLayout.Kind.POINTER
        && !subject.vocabulary.globals.isEmpty()
        && random.nextInt(3) == 0) {
      return new TrialInput.IntoGlobal(pick(subject.vocabulary.globals));
    }
    return shares ? overlapping(index, sizes, mix) : new TrialInput.IntoBuffer(index, 0, sizes);
  }

  private List<Long> sizes(MemRefType type, InputProfile mix) {
    List<Long> shape = type.isRanked() ? type.shape() : List.of(ShapedType.DYNAMIC);
    boolean equal = mix.integers() == InputProfile.Integers.EQUAL || random.nextInt(3) > 0;
    return Lists.map(
        shape,
        size -> size != ShapedType.DYNAMIC ? size : mix.size() + (equal ? 0L : random.nextInt(4)));
  }

  /** Returns a pointer to the start of an earlier parameter's buffer, or a few elements in. */
  private TrialInput.Choice overlapping(int index, List<Long> sizes, InputProfile mix) {
    FunctionPair.Input parameter = subject.parameters.get(index);
    int owner = random.nextInt(index + 1);
    for (int attempt = 0;
        attempt < 8 && (owner == index || !mayOverlap(parameter, subject.parameters.get(owner)));
        attempt++) {
      owner = random.nextInt(index + 1);
    }
    if (!mayOverlap(parameter, subject.parameters.get(owner))) {
      return new TrialInput.IntoBuffer(index, 0, sizes);
    }
    long unit =
        parameter.form().type() instanceof MemRefType type
            ? subject.versions.original.form(type.element()).stride()
            : Math.max(parameter.promise().alignment(), random.nextInt(4) == 0 ? 4 : 8);
    boolean atStart = owner == index || random.nextInt(3) == 0;
    long offset = atStart ? 0 : unit * random.nextInt(1, Math.min(mix.size(), 8) + 2);
    return new TrialInput.IntoBuffer(owner, offset, sizes);
  }

  private static boolean mayOverlap(FunctionPair.Input left, FunctionPair.Input right) {
    return !right.isAlone()
        && (left.form().type() instanceof MemRefType first
            ? right.form().type() instanceof MemRefType second
                && first.element().equals(second.element())
            : left.form().type().equals(right.form().type()));
  }
}

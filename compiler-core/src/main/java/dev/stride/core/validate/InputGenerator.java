package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import dev.stride.core.validate.InputProfile.Integers;
import dev.stride.core.validate.InputProfile.Reals;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generates inputs for a function: new ones, which start small, and mutations of the corpus. */
final class InputGenerator {
  private static final int[] SIZES = {1, 2, 3, 0, 4, 5, 3, 6, 2, 9, 4, 8, 12, 17, 3, 5, 34, 7, 67};

  /** This many initial inputs use small values and no special features. */
  private static final int PLAIN_INPUTS = 6;

  private static final List<Integers> INTEGERS =
      Stream.concat(
              Stream.of(Integers.POSITIVE, Integers.POSITIVE, Integers.DICTIONARY),
              Stream.of(Integers.values()))
          .toList();

  private final FunctionPair pair;
  private final SplittableRandom random;
  private final Set<InputProfile.Feature> avoided = EnumSet.noneOf(InputProfile.Feature.class);
  private int maxSize = Integer.MAX_VALUE;
  private int count;

  InputGenerator(FunctionPair pair, long seed) {
    this.pair = pair;
    this.random = new SplittableRandom(seed);
    if (!pair.isLlvmIr()) {
      avoided.add(InputProfile.Feature.UNDEF);
    }
  }

  /** Leaves overlaps, poison and undef out of future inputs. */
  void avoidSpecialInputs() {
    avoided.addAll(
        List.of(
            InputProfile.Feature.OVERLAPS,
            InputProfile.Feature.POISON,
            InputProfile.Feature.UNDEF));
  }

  /** Returns an input with the given arguments, and with plain ones where those are null. */
  TrialInput around(List<@Nullable RuntimeValue> arguments) {
    TrialInput input =
        generate(new InputProfile(1, Integers.POSITIVE, Reals.INTEGRAL, Set.of(), -1));
    for (int index = 0; index < arguments.size(); index++) {
      RuntimeValue given = arguments.get(index);
      input = given == null ? input : input.with(index, new TrialInput.Fixed(given));
    }
    return input;
  }

  /**
   * Returns the input with each buffer on its own, or with all that may be so one element apart.
   */
  TrialInput rearrange(TrialInput input, boolean overlaps) {
    TrialInput changed = input.with(input.profile().without(InputProfile.Feature.OVERLAPS));
    for (int index = 0; index < pair.params.size(); index++) {
      FunctionPair.Param param = pair.params.get(index);
      if (input.arguments().get(index) instanceof TrialInput.IntoBuffer place) {
        int owner =
            IntStream.range(0, overlaps && !param.isNoAlias() ? index : 0)
                .filter(at -> mayOverlap(param, pair.params.get(at)))
                .findFirst()
                .orElse(index);
        long offset = (index - owner) * unitOf(param, Long.BYTES);
        changed = changed.with(index, new TrialInput.IntoBuffer(owner, offset, place.sizes()));
      }
    }
    return changed;
  }

  /** Lowers the size of future inputs, because this one timed out. */
  void noteTimeout(TrialInput input) {
    if (input.profile().integers().compareTo(Integers.SIGNED) <= 0) {
      maxSize = Math.max(3, Math.min(maxSize, input.profile().size() - 1));
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private InputProfile profile(int wanted) {
    int size = wanted <= maxSize ? wanted : random.nextInt(1, maxSize + 1);
    if (count < PLAIN_INPUTS) {
      Integers integers = count % 2 == 0 ? Integers.EQUAL : Integers.POSITIVE;
      // The initial values of globals are mostly zeros, on which all products agree.
      Set<InputProfile.Feature> globals =
          count % 3 == 1 ? Set.of() : Set.of(InputProfile.Feature.CHANGED_GLOBALS);
      return new InputProfile(size, integers, Reals.values()[count / 2 % 2], globals, -1);
    }
    Set<InputProfile.Feature> features = EnumSet.noneOf(InputProfile.Feature.class);
    for (InputProfile.Feature feature : InputProfile.Feature.values()) {
      if (random.nextInt(feature.rarity) == 0 && !avoided.contains(feature)) {
        features.add(feature);
      }
    }
    Reals reals = random.nextInt(4) == 0 ? Reals.SPECIAL : Reals.values()[random.nextInt(2)];
    Integers integers = pick(INTEGERS);
    // A loop may end only when a callee does, so that is tried before short runs are given up.
    int abruptCall =
        count == PLAIN_INPUTS
            ? Byte.SIZE
            : random.nextInt(4) == 0 ? random.nextInt(1 << random.nextInt(1, 5)) : -1;
    return new InputProfile(size, integers, reals, features, abruptCall);
  }

  /** Returns a new input, or a mutation of one from the corpus. */
  TrialInput next(List<TrialInput> corpus) {
    TrialInput input =
        count >= SIZES.length && !corpus.isEmpty() && random.nextBoolean()
            ? mutate(pick(corpus))
            : generate(profile(SIZES[count % SIZES.length]));
    count++;
    return input;
  }

  private TrialInput generate(InputProfile profile) {
    List<TrialInput.Choice> arguments =
        Lists.tabulate(pair.params.size(), at -> choose(at, profile));
    return new TrialInput(random.nextLong(), profile, arguments);
  }

  private TrialInput mutate(TrialInput parent) {
    InputProfile profile = profile(SIZES[random.nextInt(SIZES.length)]);
    if (parent.arguments().isEmpty() || random.nextInt(3) == 0) {
      return new TrialInput(
          random.nextLong(), random.nextBoolean() ? profile : parent.profile(), parent.arguments());
    }
    TrialInput input = parent;
    do {
      int index = random.nextInt(parent.arguments().size());
      input = input.with(index, choose(index, profile));
    } while (random.nextInt(3) == 0);
    return input;
  }

  private TrialInput.Choice choose(int index, InputProfile profile) {
    FunctionPair.Param param = pair.params.get(index);
    ValueLayout layout = param.layout();
    RuntimeValue undefined =
        layout.isScalar() && pair.mayBeUndefined(layout)
            ? profile.undefined(layout, param.guarantee(), 2, random)
            : null;
    if (undefined != null) {
      return new TrialInput.Fixed(undefined);
    } else if (layout.kind() == ValueLayout.Kind.INTEGER
        || layout.kind() == ValueLayout.Kind.FLOAT) {
      return new TrialInput.Fixed(
          new NumberGenerator(pair.dictionary, profile)
              .generate(layout, param.guarantee(), true, random));
    } else if (!param.isBuffer()) {
      return new TrialInput.Generated();
    } else if (layout.kind() == ValueLayout.Kind.POINTER
        && profile.has(InputProfile.Feature.NULLS)
        && !param.guarantee().nonNull()
        && random.nextBoolean()) {
      return new TrialInput.Fixed(Pointer.NULL);
    }
    List<Long> sizes = layout.type() instanceof MemRefType type ? sizes(type, profile) : List.of();
    boolean shares =
        profile.has(InputProfile.Feature.OVERLAPS) && !param.isNoAlias() && random.nextInt(4) > 0;
    if (shares
        && layout.kind() == ValueLayout.Kind.POINTER
        && !pair.dictionary.globals.isEmpty()
        && random.nextInt(3) == 0) {
      return new TrialInput.IntoGlobal(pick(pair.dictionary.globals));
    }
    long offset =
        layout.kind() == ValueLayout.Kind.POINTER
            ? profile.misalignment(param.guarantee(), random)
            : 0;
    return shares
        ? overlapping(index, sizes, profile)
        : new TrialInput.IntoBuffer(index, offset, sizes);
  }

  private List<Long> sizes(MemRefType type, InputProfile profile) {
    List<Long> shape = type.isRanked() ? type.shape() : List.of(ShapedType.DYNAMIC);
    boolean equal = profile.integers() == Integers.EQUAL || random.nextInt(3) > 0;
    return Lists.map(
        shape,
        size ->
            size != ShapedType.DYNAMIC ? size : profile.size() + (equal ? 0L : random.nextInt(4)));
  }

  /** Returns a pointer to the start of an earlier parameter's buffer, or a few elements in. */
  private TrialInput.Choice overlapping(int index, List<Long> sizes, InputProfile profile) {
    FunctionPair.Param param = pair.params.get(index);
    int owner = random.nextInt(index + 1);
    for (int attempt = 0;
        attempt < 8 && (owner == index || !mayOverlap(param, pair.params.get(owner)));
        attempt++) {
      owner = random.nextInt(index + 1);
    }
    if (!mayOverlap(param, pair.params.get(owner))) {
      return new TrialInput.IntoBuffer(index, 0, sizes);
    }
    long unit = unitOf(param, random.nextInt(4) == 0 ? Integer.BYTES : Long.BYTES);
    boolean atStart = owner == index || random.nextInt(3) == 0;
    long offset = atStart ? 0 : unit * random.nextInt(1, Math.min(profile.size(), 8) + 2);
    return new TrialInput.IntoBuffer(owner, offset, sizes);
  }

  private long unitOf(FunctionPair.Param param, long otherwise) {
    return param.layout().type() instanceof MemRefType type
        ? pair.modules.srcProgram.layout(type.element()).stride()
        : Math.max(param.guarantee().alignment(), otherwise);
  }

  private static boolean mayOverlap(FunctionPair.Param left, FunctionPair.Param right) {
    return !right.isNoAlias()
        && (left.layout().type() instanceof MemRefType first
            ? right.layout().type() instanceof MemRefType second
                && first.element().equals(second.element())
            : left.layout().type().equals(right.layout().type()));
  }
}

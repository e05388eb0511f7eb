package dev.stride.core.validate.smt;

import dev.stride.core.ir.Operation;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The variables for the arguments that both functions get. */
final class Inputs {
  /** One integer in an argument. The last two variables are bits that say if it has no value. */
  private record Input(Term bits, Term isPoison, Term isUndef, boolean isDefined) {}

  /**
   * The arguments that one question is about.
   *
   * @param poison whether they may be poison
   * @param undef the numbers of the scalars that may be {@code undef}
   */
  record Domain(boolean poison, Set<Integer> undef) {
    static final Domain DEFINED = new Domain(false, Set.of());
    static final Domain POISON = new Domain(true, Set.of());
  }

  private final Terms terms;
  private final List<ValueLayout> layouts;
  private final List<Input> inputs = new ArrayList<>();

  Inputs(Terms terms, Operation src, List<ValueLayout> layouts) {
    this.terms = terms;
    this.layouts = layouts;
    for (int index = 0; index < layouts.size(); index++) {
      if (Scalar.canEncode(layouts.get(index))) {
        // The source is undefined on any other argument for a noundef parameter.
        boolean isDefined = Promises.ofParameter(src, index).noUndef();
        for (int width : Scalar.widths(layouts.get(index))) {
          inputs.add(new Input(variable(width), variable(1), variable(1), isDefined));
        }
      }
    }
  }

  private Term variable(int width) {
    return terms.variable(width, false);
  }

  /** Returns the numbers of the scalars that may be poison or {@code undef}. */
  Set<Integer> unconstrained() {
    return IntStream.range(0, inputs.size())
        .filter(number -> !inputs.get(number).isDefined())
        .boxed()
        .collect(Collectors.toUnmodifiableSet());
  }

  Term bits(int number) {
    return inputs.get(number).bits();
  }

  private Term isPoison(int number, Domain domain) {
    Input input = inputs.get(number);
    return domain.poison() && !input.isDefined() ? input.isPoison().eq(1) : terms.bool(false);
  }

  private Term isUndef(int number, Domain domain) {
    return domain.undef().contains(number) ? inputs.get(number).isUndef().eq(1) : terms.bool(false);
  }

  /** Returns the condition that the arguments are in none of the domains that came before. */
  Term areNew(Domain domain) {
    Term result = terms.bool(!domain.poison());
    for (int number = 0; number < inputs.size(); number++) {
      result =
          result.or(domain.undef().isEmpty() ? isPoison(number, domain) : isUndef(number, domain));
    }
    return result;
  }

  /** Returns the arguments as one function sees them, with null for one that has no encoding. */
  List<@Nullable List<Scalar>> arguments(Domain domain, Choices choices) {
    List<@Nullable List<Scalar>> arguments = new ArrayList<>();
    PrimitiveIterator.OfInt numbers = IntStream.range(0, inputs.size()).iterator();
    for (ValueLayout layout : layouts) {
      arguments.add(
          Scalar.canEncode(layout)
              ? Lists.map(
                  Scalar.widths(layout), width -> scalar(numbers.nextInt(), domain, choices))
              : null);
    }
    return arguments;
  }

  private Scalar scalar(int number, Domain domain, Choices choices) {
    Term undef = choices.undef(number, bits(number).width());
    return new Scalar(isUndef(number, domain).ite(undef, bits(number)), isPoison(number, domain));
  }

  /** Returns the arguments in a model, with null for one that has no encoding. */
  List<@Nullable RuntimeValue> valuesIn(Satisfiability.Result model, Domain domain) {
    List<@Nullable RuntimeValue> values = new ArrayList<>();
    PrimitiveIterator.OfInt numbers = IntStream.range(0, inputs.size()).iterator();
    for (ValueLayout layout : layouts) {
      values.add(
          Scalar.canEncode(layout)
              ? layout.build(scalar -> valueIn(model, numbers.nextInt(), scalar, domain))
              : null);
    }
    return Collections.unmodifiableList(values);
  }

  private RuntimeValue valueIn(
      Satisfiability.Result model, int number, ValueLayout layout, Domain domain) {
    Input input = inputs.get(number);
    RuntimeValue bits = layout.ofBits(model.valueOf(input.bits()));
    if (!isPoison(number, domain).isFalse() && model.valueOf(input.isPoison()).testBit(0)) {
      return RuntimeValue.POISON;
    }
    return domain.undef().contains(number) && model.valueOf(input.isUndef()).testBit(0)
        ? layout.asUndef(bits)
        : bits;
  }
}

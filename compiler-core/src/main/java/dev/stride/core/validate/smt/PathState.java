package dev.stride.core.validate.smt;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values at one point of a function, and the condition under which a run is there. Paths that
 * meet are merged, so the formula grows with the code and not with the number of its paths.
 */
final class PathState {
  /** A value, whose first use needs no new choices for {@code undef}. */
  private static final class Binding {
    final List<Scalar> value;
    boolean isUsed;

    Binding(List<Scalar> value, boolean isUsed) {
      this.value = value;
      this.isUsed = isUsed;
    }
  }

  private final Execution execution;

  /** The keys are values, allocas for their contents, and regions or their owners for results. */
  private Map<Object, Binding> bindings = new LinkedHashMap<>();

  private Term condition;

  PathState(Execution execution, Term condition) {
    this.execution = execution;
    this.condition = condition;
  }

  /** Returns a state that no run is in yet. */
  static PathState unreachable(Execution execution) {
    return new PathState(execution, execution.terms().bool(false));
  }

  Execution execution() {
    return execution;
  }

  Term condition() {
    return condition;
  }

  boolean isReachable() {
    return !condition.isFalse();
  }

  /** Returns a copy for the runs on which a further condition holds. */
  PathState fork(Term further) {
    PathState copy = new PathState(execution, condition.and(further));
    if (copy.isReachable()) {
      execution.terms().spend(bindings.size());
      copy.bindings.putAll(bindings);
    }
    return copy;
  }

  /** Keeps only the runs on which a further condition holds. */
  private void restrict(Term further) {
    condition = condition.and(further);
  }

  /** Continues with the runs on which a condition holds, which must imply the present one. */
  void resume(Term narrower) {
    condition = narrower;
  }

  /** Adds the runs of another state, which is not used again. Only what both define is kept. */
  PathState merge(PathState other) {
    if (!isReachable()) {
      bindings = other.bindings;
    } else if (other.isReachable()) {
      execution.terms().spend(bindings.size());
      bindings.keySet().retainAll(other.bindings.keySet());
      bindings.replaceAll(
          (key, own) -> merge(other.condition, requireNonNull(other.bindings.get(key)), own));
    }
    condition = condition.or(other.condition);
    return this;
  }

  /**
   * Takes over the runs and the values of a state that is not used again, and returns what that has
   * bound to a key. If no run got there, it returns placeholders of the types.
   */
  List<Scalar> continueFrom(PathState exit, Object key, List<Type> types) {
    bindings = exit.bindings;
    condition = exit.condition;
    if (!isReachable()) {
      return types.stream().flatMap(type -> execution.poison(type).stream()).toList();
    }
    List<Scalar> value = read(key);
    unbind(key);
    return value;
  }

  private static Binding merge(Term isFirst, Binding first, Binding second) {
    return first.equals(second)
        ? first
        : new Binding(
            Lists.tabulate(
                first.value.size(),
                at -> Scalar.ite(isFirst, first.value.get(at), second.value.get(at))),
            first.isUsed || second.isUsed);
  }

  void bind(Object key, List<Scalar> value) {
    execution.terms().spend(value.size());
    bindings.put(key, new Binding(value, false));
  }

  /** Divides scalars among values, to each as many as its type has. */
  void bindAll(List<? extends Value> values, List<Scalar> scalars) {
    int from = 0;
    for (Value value : values) {
      int to = from + execution.widths(value.type()).size();
      bind(value, scalars.subList(from, to));
      from = to;
    }
  }

  void unbind(Object key) {
    bindings.remove(key);
  }

  boolean isBound(Object key) {
    return bindings.containsKey(key);
  }

  /** Returns what is bound to a key, with choices for {@code undef} that no other use has. */
  List<Scalar> read(Object key) {
    Binding binding = bindings.get(key);
    if (binding == null) {
      throw new NoEncodingException("it uses a value that is not made of integers");
    }
    List<Scalar> value = binding.isUsed ? execution.choices().afresh(binding.value) : binding.value;
    binding.isUsed = true;
    return value;
  }

  List<Scalar> use(Value value, Operation user) {
    TypedAttribute constant = value.constantValue();
    return constant == null ? read(value) : execution.constant(constant, value.type(), user);
  }

  /** Returns the scalars of several values in one list. */
  List<Scalar> useAll(List<Value> values, Operation user) {
    List<Scalar> scalars = new ArrayList<>();
    values.forEach(value -> scalars.addAll(use(value, user)));
    return scalars;
  }

  /** Uses an integer that decides where control goes, and so must be well defined. */
  Term useDefined(Value value, Operation user) {
    return requireDefined(use(value, user)).get(0).bits();
  }

  /** Makes poison and {@code undef} in a value undefined behaviour. */
  List<Scalar> requireDefined(List<Scalar> value) {
    undefinedIf(execution.choices().isIllDefined(value));
    return execution.choices().wellDefined(value);
  }

  void undefinedIf(Term further) {
    execution.addUndefined(condition.and(further));
  }

  /** Stops following the runs on which a condition holds. Nothing is claimed about them. */
  void abandonIf(Term further) {
    execution.addUnexplored(condition.and(further));
    restrict(further.not());
  }

  void abandon() {
    abandonIf(execution.terms().bool(true));
  }
}

package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Indexes the operand groups, result groups and inherent attributes of a kind of operation. */
public final class OpSchema {
  final ValueGroup[] operands;
  final ValueGroup[] results;
  final @Nullable InherentAttribute segments;
  final InherentAttribute[] slotArray;
  private final List<InherentAttribute> slots;
  private final Map<String, InherentAttribute> slotsByName = new HashMap<>();
  private final Map<String, ValueGroup> groupsByName = new HashMap<>();

  OpSchema(Declaration declaration) {
    if (declaration.operandGroups.stream()
            .filter(plan -> plan.arity() != ValueGroup.Arity.ONE)
            .count()
        > 1) {
      declaration.attr(Declaration.SEGMENTS, AttrConstraints.I32_ARRAY);
    }
    List<InherentAttribute> numbered = new ArrayList<>();
    for (InherentAttribute plan : declaration.slots.values()) {
      numbered.add(plan.storedAt(numbered.size(), plan.storage()));
    }
    slots = List.copyOf(numbered);
    slotArray = numbered.toArray(InherentAttribute[]::new);
    slots.forEach(slot -> slotsByName.put(slot.name(), slot));
    segments = slotsByName.get(Declaration.SEGMENTS);
    operands = groups(declaration.operandGroups, false, segments, groupsByName);
    results = groups(declaration.resultGroups, true, null, groupsByName);
    for (ValueGroup group : groupsByName.values()) {
      group.source = groupsByName.get(group.rule.source());
    }
  }

  private static ValueGroup[] groups(
      List<ValueGroup.Plan> plans,
      boolean areResults,
      @Nullable InherentAttribute sizes,
      Map<String, ValueGroup> byName) {
    ValueGroup[] groups = new ValueGroup[plans.size()];
    for (int index = 0; index < groups.length; index++) {
      groups[index] = new ValueGroup(plans, index, areResults, sizes);
      byName.put(groups[index].name, groups[index]);
    }
    return groups;
  }

  /** Returns the inherent attributes, sorted by name. */
  public List<InherentAttribute> slots() {
    return slots;
  }

  public InherentAttribute slot(String name) {
    return requireNonNull(slotsByName.get(name), name);
  }

  public @Nullable InherentAttribute findSlot(String name) {
    return slotsByName.get(name);
  }

  public @Nullable InherentAttribute findSlot(Name name) {
    for (InherentAttribute slot : slotArray) {
      if (name.is(slot.name())) {
        return slot;
      }
    }
    return null;
  }

  public ValueGroup group(String name) {
    return requireNonNull(groupsByName.get(name), name);
  }

  /** Verifies the number and the types of the operands and results. */
  void check(Operation op) {
    if (segments == null) {
      checkCount(op, operands, op.numOperands(), "operands");
    } else {
      checkSegments(op, ((DenseArray) requireNonNull(segments.get(op))).numbers());
    }
    checkCount(op, results, op.numResults(), "results");
    checkTypes(op, operands);
    checkTypes(op, results);
  }

  private static void checkCount(Operation op, ValueGroup[] groups, int count, String what) {
    if (count == groups.length) {
      return;
    }
    int min = 0;
    int max = groups.length;
    for (ValueGroup group : groups) {
      min += group.arity == ValueGroup.Arity.ONE ? 1 : 0;
      max = group.arity == ValueGroup.Arity.VARIADIC ? Integer.MAX_VALUE : max;
    }
    if (count < min || count > max) {
      String bound = min == max ? "" : count < min ? "at least " : "at most ";
      throw VerifierException.of(
          op, "%s has %s %s, but takes %s%s", op, count, what, bound, count < min ? min : max);
    }
  }

  private void checkSegments(Operation op, PackedNumbers sizes) {
    boolean fits = sizes.size() == operands.length;
    long total = 0;
    for (int index = 0; fits && index < operands.length; index++) {
      long size = sizes.longAt(index);
      ValueGroup.Arity arity = operands[index].arity;
      fits =
          size == 1
              || (arity != ValueGroup.Arity.ONE && size == 0)
              || (arity == ValueGroup.Arity.VARIADIC && size > 0);
      total += size;
    }
    if (!fits || total != op.numOperands()) {
      String format = "'%s' must divide the %s operands of %s among its %s groups";
      throw VerifierException.of(
          op, format, Declaration.SEGMENTS, op.numOperands(), op, operands.length);
    }
  }

  private void checkTypes(Operation op, ValueGroup[] groups) {
    for (ValueGroup group : groups) {
      int start = group.start(op);
      int end = start + group.count(op);
      Type implied = start == end ? null : impliedType(op, group);
      for (int index = start; index < end; index++) {
        Type type = group.at(op, index).type();
        if (implied == null ? !group.allows(type) : !Type.same(implied, type)) {
          throw wrongType(op, group, implied == null ? group.rule.description() : implied, type);
        }
      }
    }
  }

  private static VerifierException wrongType(
      Operation op, ValueGroup group, Object expected, Type actual) {
    String role = group.isResult ? "result" : "operand";
    return VerifierException.ofType(
        op, "the %s '%s' of %s must be %s, not %s", role, group.name, op, expected, actual);
  }

  private @Nullable Type impliedType(Operation op, ValueGroup group) {
    String name = group.rule.source();
    if (name == null) {
      return group.rule.fixed();
    }
    ValueGroup source = group.source;
    return group.derive(
        op,
        source == null
            ? ((TypedAttribute) requireNonNull(slot(name).get(op))).type()
            : source.at(op, source.start(op)).type());
  }
}

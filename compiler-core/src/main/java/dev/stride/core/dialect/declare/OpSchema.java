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

/** The operand groups, result groups and slots of a kind of operation, by name and in order. */
public final class OpSchema {
  final ValueGroup[] operands;
  final ValueGroup[] results;
  final @Nullable InherentAttribute segments;
  final InherentAttribute[] slotArray;
  private final List<InherentAttribute> slots;
  private final Map<String, InherentAttribute> slotsByName = new HashMap<>();
  private final Map<String, ValueGroup> portsByName = new HashMap<>();

  OpSchema(Declaration declaration) {
    if (declaration.operands.stream().filter(plan -> plan.arity() != ValueGroup.Arity.ONE).count()
        > 1) {
      declaration.required(Declaration.SEGMENTS, AttributeRules.I32_ARRAY);
    }
    List<InherentAttribute> numbered = new ArrayList<>();
    for (InherentAttribute plan : declaration.slots.values()) {
      numbered.add(plan.storedAt(numbered.size(), plan.home()));
    }
    slots = List.copyOf(numbered);
    slotArray = numbered.toArray(InherentAttribute[]::new);
    slots.forEach(slot -> slotsByName.put(slot.name(), slot));
    segments = slotsByName.get(Declaration.SEGMENTS);
    operands = ports(declaration.operands, false, segments, portsByName);
    results = ports(declaration.results, true, null, portsByName);
    for (ValueGroup port : portsByName.values()) {
      port.source = portsByName.get(port.rule.source());
    }
  }

  private static ValueGroup[] ports(
      List<ValueGroup.Plan> plans,
      boolean areResults,
      @Nullable InherentAttribute sizes,
      Map<String, ValueGroup> byName) {
    ValueGroup[] ports = new ValueGroup[plans.size()];
    for (int index = 0; index < ports.length; index++) {
      ports[index] = new ValueGroup(plans, index, areResults, sizes);
      byName.put(ports[index].name, ports[index]);
    }
    return ports;
  }

  /** Sorted by name. */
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

  public ValueGroup port(String name) {
    return requireNonNull(portsByName.get(name), name);
  }

  /** Throws unless the operands and results are as many, and of the types, that were declared. */
  void check(Operation op) {
    if (segments == null) {
      checkCount(op, operands, op.operandCount(), "operands");
    } else {
      checkSegments(op, ((DenseArray) requireNonNull(segments.get(op))).numbers());
    }
    checkCount(op, results, op.resultCount(), "results");
    checkTypes(op, operands);
    checkTypes(op, results);
  }

  private static void checkCount(Operation op, ValueGroup[] ports, int count, String what) {
    if (count == ports.length) {
      return;
    }
    int least = 0;
    int most = ports.length;
    for (ValueGroup port : ports) {
      least += port.arity == ValueGroup.Arity.ONE ? 1 : 0;
      most = port.arity == ValueGroup.Arity.MANY ? Integer.MAX_VALUE : most;
    }
    if (count < least || count > most) {
      String bound = least == most ? "" : count < least ? "at least " : "at most ";
      throw VerifierException.of(
          op, "%s has %s %s, but takes %s%s", op, count, what, bound, count < least ? least : most);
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
              || (arity == ValueGroup.Arity.MANY && size > 0);
      total += size;
    }
    if (!fits || total != op.operandCount()) {
      String format = "'%s' must divide the %s operands of %s among its %s groups";
      throw VerifierException.of(
          op, format, Declaration.SEGMENTS, op.operandCount(), op, operands.length);
    }
  }

  private void checkTypes(Operation op, ValueGroup[] ports) {
    for (ValueGroup port : ports) {
      int start = port.start(op);
      int end = start + port.count(op);
      Type implied = start == end ? null : impliedType(op, port);
      for (int index = start; index < end; index++) {
        Type type = port.at(op, index).type();
        if (implied == null ? !port.allows(type) : !Type.same(implied, type)) {
          throw wrongType(op, port, implied == null ? port.rule.description() : implied, type);
        }
      }
    }
  }

  private static VerifierException wrongType(
      Operation op, ValueGroup port, Object expected, Type actual) {
    String role = port.isResult ? "result" : "operand";
    return VerifierException.ofType(
        op, "the %s '%s' of %s must be %s, not %s", role, port.name, op, expected, actual);
  }

  private @Nullable Type impliedType(Operation op, ValueGroup port) {
    String name = port.rule.source();
    if (name == null) {
      return port.rule.fixed();
    }
    ValueGroup source = port.source;
    return port.derive(
        op,
        source == null
            ? ((TypedAttribute) requireNonNull(slot(name).get(op))).type()
            : source.at(op, source.start(op)).type());
  }
}

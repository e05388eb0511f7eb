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
public final class Layout {
  final Port[] operands;
  final Port[] results;
  final @Nullable Slot segments;
  final Slot[] slotArray;
  private final List<Slot> slots;
  private final Map<String, Slot> slotsByName = new HashMap<>();
  private final Map<String, Port> portsByName = new HashMap<>();

  Layout(Declaration declaration) {
    if (declaration.operands.stream().filter(plan -> plan.arity() != Port.Arity.ONE).count() > 1) {
      declaration.required(Declaration.SEGMENTS, AttributeRules.I32_ARRAY);
    }
    List<Slot> numbered = new ArrayList<>();
    for (Slot plan : declaration.slots.values()) {
      numbered.add(
          new Slot(
              plan.name(),
              numbered.size(),
              plan.rule(),
              plan.presence(),
              plan.usual(),
              plan.home()));
    }
    slots = List.copyOf(numbered);
    slotArray = numbered.toArray(Slot[]::new);
    slots.forEach(slot -> slotsByName.put(slot.name(), slot));
    segments = slotsByName.get(Declaration.SEGMENTS);
    operands = ports(declaration.operands, false, segments, portsByName);
    results = ports(declaration.results, true, null, portsByName);
    portsByName
        .values()
        .forEach(
            port ->
                port.source =
                    port.rule.source() == null ? null : portsByName.get(port.rule.source()));
  }

  private static Port[] ports(
      List<Port.Plan> plans, boolean areResults, @Nullable Slot sizes, Map<String, Port> byName) {
    Port[] ports = new Port[plans.size()];
    for (int index = 0; index < ports.length; index++) {
      ports[index] = new Port(plans, index, areResults, sizes);
      byName.put(ports[index].name, ports[index]);
    }
    return ports;
  }

  /** Sorted by name. */
  public List<Slot> slots() {
    return slots;
  }

  public Slot slot(String name) {
    return requireNonNull(slotsByName.get(name), name);
  }

  public @Nullable Slot findSlot(String name) {
    return slotsByName.get(name);
  }

  public @Nullable Slot findSlot(Name name) {
    for (Slot slot : slotArray) {
      if (name.is(slot.name())) {
        return slot;
      }
    }
    return null;
  }

  public Port port(String name) {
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

  private static void checkCount(Operation op, Port[] ports, int count, String what) {
    if (count != ports.length) {
      checkUnevenCount(op, ports, count, what);
    }
  }

  private static void checkUnevenCount(Operation op, Port[] ports, int count, String what) {
    int least = 0;
    int most = ports.length;
    for (Port port : ports) {
      least += port.arity == Port.Arity.ONE ? 1 : 0;
      most = port.arity == Port.Arity.MANY ? Integer.MAX_VALUE : most;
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
      Port.Arity arity = operands[index].arity;
      fits =
          size == 1
              || (arity != Port.Arity.ONE && size == 0)
              || (arity == Port.Arity.MANY && size > 0);
      total += size;
    }
    if (!fits || total != op.operandCount()) {
      String format = "'%s' must divide the %s operands of %s among its %s groups";
      throw VerifierException.of(
          op, format, Declaration.SEGMENTS, op.operandCount(), op, operands.length);
    }
  }

  private void checkTypes(Operation op, Port[] ports) {
    for (Port port : ports) {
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
      Operation op, Port port, Object expected, Type actual) {
    return VerifierException.ofType(
        op,
        "the %s '%s' of %s must be %s, not %s",
        port.isResult ? "result" : "operand",
        port.name,
        op,
        expected,
        actual);
  }

  private @Nullable Type impliedType(Operation op, Port port) {
    String name = port.rule.source();
    if (name == null) {
      return port.rule.fixed();
    }
    Port source = port.source;
    return port.derive(
        op,
        source == null
            ? ((TypedAttribute) requireNonNull(slot(name).get(op))).type()
            : source.at(op, source.start(op)).type());
  }
}

package dev.stride.core.polyhedral.codegen.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.mlir.RegionMapping;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which SSA value holds each plain scalar and each promoted element, and sends the rest to
 * memory. Within one block it also forwards stores and erases dead ones. The back end could not,
 * since MLIR has no way to tell it that the arrays are apart.
 */
final class Registers implements ElementStore {
  /**
   * The most elements that are remembered in one block, since each access compares itself with all.
   */
  private static final int MAX_AVAILABLE = 256;

  /** The loop whose consecutive iterations fill the lanes of vectors. */
  private record Lanes(int depth, int count) {}

  private static final Lanes SCALAR = new Lanes(Integer.MAX_VALUE, 1);

  private final StructuredBuilder code;
  private final Buffers buffers;
  private final RegionMapping mapping;
  private Map<Element, Value> held = new HashMap<>();
  private final Map<Element, Value> available = new HashMap<>();
  private final Map<Element, Operation> unread = new HashMap<>();
  private Lanes lanes = SCALAR;

  Registers(StructuredBuilder code, Buffers buffers, RegionMapping mapping) {
    this.code = code;
    this.buffers = buffers;
    this.mapping = mapping;
  }

  @Override
  public Value load(Element element, @Nullable MemoryAccess access) {
    Value known = held.containsKey(element) ? held.get(element) : available.get(element);
    if (known != null) {
      return known;
    } else if (element.isPlainScalar()) {
      return code.preheader.poison(mapping.typeOf(element.storage()));
    }
    unread.keySet().removeIf(other -> other.mayOverlap(element, lanes.count));
    Value value =
        code.load(
            buffers.memrefOf(element.storage()),
            element.indices(),
            element.movesWith(lanes.depth) ? lanes.count : 1);
    remember(element, value);
    return value;
  }

  @Override
  public void store(Element element, Value value) {
    if (element.isPlainScalar() || held.containsKey(element)) {
      held.put(element, value);
      return;
    }
    Operation dead =
        unread.put(
            element,
            code.store(
                code.broadcast(value, lanes.count),
                buffers.memrefOf(element.storage()),
                element.indices()));
    if (dead != null) {
      code.erase(dead);
    }
    available.keySet().removeIf(other -> other.mayOverlap(element, lanes.count));
    remember(element, value);
  }

  private void remember(Element element, Value value) {
    code.builder.ir.budget().tick(available.size() + unread.size());
    if (available.size() + unread.size() >= MAX_AVAILABLE) {
      forgetMemory();
    }
    available.put(element, value);
  }

  /** Call it around any code that accesses the arrays without this class. */
  void forgetMemory() {
    available.clear();
    unread.clear();
  }

  /** Keeps an element in a register from here on. One that is only written need not be loaded. */
  void promote(Element element, boolean isRead) {
    held.put(
        element,
        isRead ? load(element, null) : code.preheader.poison(mapping.typeOf(element.storage())));
  }

  /** Ends the promotion of an element, and stores it if it has been written. */
  void demote(Element element, boolean isWritten) {
    Value value = requireNonNull(held.remove(element));
    if (isWritten) {
      store(element, value);
    }
  }

  List<Value> valuesOf(List<Element> elements) {
    return Lists.map(elements, each -> load(each, null));
  }

  void set(List<Element> elements, List<Value> values) {
    for (int at = 0; at < elements.size(); at++) {
      held.put(elements.get(at), values.get(at));
    }
  }

  /** Generates the code of a nested block, whose values are out of sight afterwards. */
  List<Value> inBlock(Supplier<List<Value>> body) {
    Map<Element, Value> outer = held;
    code.builder.ir.budget().tick(outer.size());
    held = new HashMap<>(outer);
    forgetMemory();
    List<Value> yielded = body.get();
    held = outer;
    forgetMemory();
    return yielded;
  }

  /** Generates a conditional, and lets the registers that it changes be its results. */
  void branch(Constraint condition, List<Element> changed, Runnable whenTrue, Runnable whenFalse) {
    Function<Runnable, Supplier<List<Value>>> arm =
        body ->
            () ->
                inBlock(
                    () -> {
                      body.run();
                      return valuesOf(changed);
                    });
    set(
        changed,
        code.either(
            condition,
            Lists.map(changed, each -> mapping.typeOf(each.storage())),
            arm.apply(whenTrue),
            arm.apply(whenFalse)));
  }

  /**
   * Generates a loop that carries the registers that it changes. With a step over 1, its body works
   * on vectors.
   */
  void loop(int depth, MicroKernel.Range range, int step, List<Element> changed, Runnable body) {
    set(
        changed,
        code.loop(
            depth,
            range,
            step,
            valuesOf(changed),
            carried ->
                inBlock(
                    () -> {
                      set(changed, carried);
                      lanes = step == 1 ? SCALAR : new Lanes(depth, step);
                      body.run();
                      lanes = SCALAR;
                      return valuesOf(changed);
                    })));
  }
}

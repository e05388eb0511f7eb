package dev.stride.core.text.mlir;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the values and blocks of a module as mlir-opt does. A region's own values come before those
 * of the regions inside it. In custom syntax those regions then all count on from the same number;
 * in the generic form no number is used twice, and the last region comes first.
 */
final class ValueNames {
  private final Budget budget;
  private final boolean generic;

  /** By id: a number, or for {@code %argN} its complement. */
  private final int[] numbers;

  /** By id: one more than a result's place in its group, if the group has several. */
  private final int[] places;

  private final DenseMap<String> words = new DenseMap<>();
  private final Set<String> taken = new HashSet<>();
  private final List<String> takenInOrder = new ArrayList<>();

  /** The module whose operations have their regions named only by {@link #prepare}. */
  private @Nullable Operation unfinished;

  private int nextValue;
  private int nextArgument;
  private int nextSuffix;

  private ValueNames(Context context, boolean generic) {
    this.budget = context.budget();
    this.generic = generic;
    this.numbers = new int[context.idCount()];
    this.places = new int[context.idCount()];
  }

  static ValueNames ofAll(Context context, Operation root, boolean generic) {
    ValueNames names = new ValueNames(context, generic);
    root.regions().forEach(names::name);
    return names;
  }

  /**
   * For a printer that calls {@link #prepare}. Naming a function just before it is printed saves a
   * walk over a module that is too large for the processor's cache.
   */
  static ValueNames forPrinting(Context context, Operation root, boolean generic) {
    if (generic) {
      return ofAll(context, root, true);
    }
    ValueNames names = new ValueNames(context, false);
    names.nameOwn(root.body());
    names.unfinished = root;
    return names;
  }

  /** Before an operation is printed. */
  void prepare(Operation op) {
    if (!op.regions().isEmpty() && op.isAttached() && op.parent() == unfinished) {
      op.regions().forEach(this::name);
    }
  }

  private void name(Region region) {
    int value = nextValue;
    int argument = nextArgument;
    int suffix = nextSuffix;
    int mark = takenInOrder.size();
    List<Region> inner = nameOwn(region);
    for (int index = inner.size() - 1; index >= 0; index--) {
      name(inner.get(index));
    }
    if (!generic) {
      nextValue = value;
      nextArgument = argument;
      nextSuffix = suffix;
      while (takenInOrder.size() > mark) {
        taken.remove(takenInOrder.remove(takenInOrder.size() - 1));
      }
    }
  }

  /** Returns the regions just inside, which it leaves unnamed. */
  private List<Region> nameOwn(Region region) {
    List<Region> inner = new ArrayList<>();
    int blocks = 0;
    for (Block block = region.first(); block != null; block = block.next()) {
      numbers[block.id()] = blocks++;
      name(block, inner);
    }
    return inner;
  }

  private void name(Block block, List<Region> inner) {
    for (BlockArgument argument : block.arguments()) {
      numbers[argument.id()] = block.index() == 0 ? ~nextArgument++ : nextValue++;
    }
    for (Operation op = block.first(); op != null; op = op.next()) {
      budget.tick();
      if (op.resultCount() > 0) {
        nameResults(
            op,
            !generic && op.kind() instanceof DeclaredOp kind ? kind.resultNames(op) : List.of());
      }
      if (!op.regions().isEmpty()) {
        inner.addAll(op.regions());
      }
    }
  }

  private void nameResults(Operation op, List<String> wishes) {
    int first = 0;
    while (first < op.resultCount()) {
      int end = first + 1;
      while (end < op.resultCount() && (end >= wishes.size() || wishes.get(end).isEmpty())) {
        end++;
      }
      String word =
          (wishes.isEmpty() || wishes.get(first).equals(Declaration.NUMBERED))
              ? null
              : unique(wishes.get(first));
      for (int index = first; index < end; index++) {
        int id = op.result(index).id();
        numbers[id] = nextValue;
        places[id] = end - first > 1 ? index - first + 1 : 0;
        if (word != null) {
          words.put(id, word);
        }
      }
      nextValue += word == null ? 1 : 0;
      first = end;
    }
  }

  private String unique(String wish) {
    String word = wish;
    while (!taken.add(word)) {
      word = wish.concat("_").concat(Integer.toString(nextSuffix++));
    }
    takenInOrder.add(word);
    return word;
  }

  boolean knows(int id) {
    return id < numbers.length;
  }

  /** As an operand. */
  void value(Value value, TextBuffer out) {
    group(value, out);
    if (places[value.id()] > 0) {
      out.append('#').append(places[value.id()] - 1);
    }
  }

  private void group(Value value, TextBuffer out) {
    String word = words.get(value.id());
    int number = numbers[value.id()];
    if (word != null) {
      out.append('%').append(word);
    } else if (number >= 0) {
      out.append('%').append(number);
    } else {
      out.append("%arg").append(~number);
    }
  }

  /** {@code %a, %b:2}. */
  void results(Operation op, TextBuffer out) {
    for (int index = 0; index < op.resultCount(); index++) {
      int place = places[op.result(index).id()];
      if (place <= 1) {
        group(op.result(index), index == 0 ? out : out.append(", "));
      } else if (index + 1 == op.resultCount() || places[op.result(index + 1).id()] <= 1) {
        out.append(':').append(place);
      }
    }
  }

  int number(Block block) {
    return numbers[block.id()];
  }
}

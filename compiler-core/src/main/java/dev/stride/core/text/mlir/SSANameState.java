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
 * Names values and blocks like MLIR's {@code SSANameState}. A region's own values are numbered
 * before those of nested regions. In custom syntax, sibling regions all continue from the same
 * number. In the generic form no number is reused, and the last region is numbered first.
 */
final class SSANameState {
  private final Budget budget;
  private final boolean generic;

  /** For each id, its number, or the complement of N for {@code %argN}. */
  private final int[] numbers;

  /** For each id, one more than the result's index in its group, or 0 if it is alone. */
  private final int[] groupIndices;

  private final DenseMap<String> valueNames = new DenseMap<>();
  private final Set<String> usedNames = new HashSet<>();
  private final List<String> nameStack = new ArrayList<>();

  /** The module whose operations' regions are named lazily, by {@link #prepare}. */
  private @Nullable Operation lazyRoot;

  private boolean keepsNames;
  private int nextValue;
  private int nextArgument;
  private int nextSuffix;

  private SSANameState(Context context, boolean generic) {
    this.budget = context.budget();
    this.generic = generic;
    this.numbers = new int[context.idCount()];
    this.groupIndices = new int[context.idCount()];
  }

  private SSANameState(SSANameState original, Budget budget) {
    this.budget = budget;
    this.generic = original.generic;
    this.numbers = original.numbers;
    this.groupIndices = original.groupIndices;
    this.lazyRoot = original.lazyRoot;
  }

  /** Returns a state for another thread, in a module that has no values outside its functions. */
  SSANameState fork(Budget own) {
    return lazyRoot == null ? this : new SSANameState(this, own);
  }

  static SSANameState ofAll(Context context, Operation root, boolean generic) {
    SSANameState names = new SSANameState(context, generic);
    root.regions().forEach(names::name);
    return names;
  }

  /** Returns a state in which each value and block that was posted with a name keeps it. */
  static SSANameState asPosted(Context context, Operation root) {
    SSANameState names = new SSANameState(context, false);
    names.keepsNames = true;
    root.regions().forEach(names::name);
    return names;
  }

  /**
   * Returns a state that names each function in {@link #prepare}, just before it is printed. That
   * saves a walk over a module that is too large for the processor's cache.
   */
  static SSANameState forPrinting(Context context, Operation root, boolean generic) {
    if (generic) {
      return ofAll(context, root, true);
    }
    SSANameState names = new SSANameState(context, false);
    names.nameOwn(root.body());
    names.lazyRoot = root;
    return names;
  }

  /** Names the regions of a top-level operation. The printer calls it for every operation. */
  void prepare(Operation op) {
    if (!op.regions().isEmpty() && op.isAttached() && op.parentOp() == lazyRoot) {
      op.regions().forEach(this::name);
    }
  }

  private void name(Region region) {
    int value = nextValue;
    int argument = nextArgument;
    int suffix = nextSuffix;
    int mark = nameStack.size();
    List<Region> inner = nameOwn(region);
    for (int index = inner.size() - 1; index >= 0; index--) {
      name(inner.get(index));
    }
    if (!generic) {
      nextValue = value;
      nextArgument = argument;
      nextSuffix = suffix;
      while (nameStack.size() > mark) {
        usedNames.remove(nameStack.remove(nameStack.size() - 1));
      }
    }
  }

  /** Names the region's own blocks and values, and returns its nested regions, still unnamed. */
  private List<Region> nameOwn(Region region) {
    List<Region> inner = new ArrayList<>();
    int blocks = 0;
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      numbers[block.id()] = blocks++;
      name(block, inner);
    }
    return inner;
  }

  private void name(Block block, List<Region> inner) {
    List<String> hints =
        !generic
                && block.index() == 0
                && block.parent().parentOp().kind() instanceof DeclaredOp owner
            ? owner.argumentNames(block.parent())
            : List.of();
    for (BlockArgument argument : block.arguments()) {
      if (keepsNames && argument.name() != null) {
        valueNames.put(argument.id(), argument.name().toString());
      } else if (argument.argNumber() < hints.size()) {
        valueNames.put(argument.id(), unique(hints.get(argument.argNumber())));
      } else {
        numbers[argument.id()] = block.index() == 0 ? ~nextArgument++ : nextValue++;
      }
    }
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      budget.tick();
      if (keepsNames && op.numResults() > 0 && op.result(0).name() != null) {
        keepNames(op);
      } else if (op.numResults() > 0) {
        nameResults(
            op,
            !generic && op.kind() instanceof DeclaredOp kind ? kind.resultNames(op) : List.of());
      }
      if (!op.regions().isEmpty()) {
        inner.addAll(op.regions());
      }
    }
  }

  /** Only the first result of a group holds the name. */
  private void keepNames(Operation op) {
    int first = 0;
    for (int index = 0; index < op.numResults(); index++) {
      first = op.result(index).name() == null ? first : index;
      boolean hasMore = index + 1 < op.numResults() && op.result(index + 1).name() == null;
      int id = op.result(index).id();
      valueNames.put(id, String.valueOf(op.result(first).name()));
      groupIndices[id] = (index > first || hasMore) ? index - first + 1 : 0;
    }
  }

  private void nameResults(Operation op, List<String> hints) {
    int first = 0;
    while (first < op.numResults()) {
      int end = first + 1;
      while (end < op.numResults() && (end >= hints.size() || hints.get(end).isEmpty())) {
        end++;
      }
      String name =
          (hints.isEmpty() || hints.get(first).equals(Declaration.NUMBERED))
              ? null
              : unique(hints.get(first));
      for (int index = first; index < end; index++) {
        int id = op.result(index).id();
        numbers[id] = nextValue;
        groupIndices[id] = end - first > 1 ? index - first + 1 : 0;
        if (name != null) {
          valueNames.put(id, name);
        }
      }
      nextValue += name == null ? 1 : 0;
      first = end;
    }
  }

  private String unique(String hint) {
    String name = hint;
    while (!usedNames.add(name)) {
      name = hint.concat("_").concat(Integer.toString(nextSuffix++));
    }
    nameStack.add(name);
    return name;
  }

  boolean knows(int id) {
    return id < numbers.length;
  }

  /** Prints a use of a value, such as {@code %0} or {@code %0#1}. */
  void printValue(Value value, TextBuffer out) {
    printGroup(value, out);
    if (groupIndices[value.id()] > 0) {
      out.append('#').append(groupIndices[value.id()] - 1);
    }
  }

  private void printGroup(Value value, TextBuffer out) {
    String name = valueNames.get(value.id());
    int number = numbers[value.id()];
    if (name != null) {
      out.append('%').append(name);
    } else if (number >= 0) {
      out.append('%').append(number);
    } else {
      out.append("%arg").append(~number);
    }
  }

  /** Prints an operation's result list, such as {@code %a, %b:2}. */
  void printResults(Operation op, TextBuffer out) {
    for (int index = 0; index < op.numResults(); index++) {
      int groupIndex = groupIndices[op.result(index).id()];
      if (groupIndex <= 1) {
        printGroup(op.result(index), index == 0 ? out : out.append(", "));
      } else if (index + 1 == op.numResults() || groupIndices[op.result(index + 1).id()] <= 1) {
        out.append(':').append(groupIndex);
      }
    }
  }

  void printLabel(Block block, TextBuffer out) {
    if (keepsNames && block.name() != null) {
      out.append('^').append(block.name().toString());
    } else {
      out.append("^bb").append(number(block));
    }
  }

  int number(Block block) {
    return numbers[block.id()];
  }
}

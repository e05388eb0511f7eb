package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.TupleType;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the aliases of one file, and numbers them as mlir-opt does. */
final class AliasNames {
  private static final int LONGEST_PLAIN_TUPLE = 16;
  private static final Set<String> UNALIASED_NODES =
      Set.of(
          "llvm.di_expression",
          "llvm.di_subrange",
          "llvm.di_generic_subrange",
          "llvm.di_annotation",
          "llvm.tbaa_member");
  private static final List<String> ALIASED_NODES =
      List.of(
          "llvm.di_",
          "llvm.loop_",
          "llvm.tbaa_",
          "llvm.alias_scope",
          "llvm.access_group",
          "llvm.mmra_tag");

  /** Something that was visited. Its depth counts the levels down to the deepest alias in it. */
  private static final class Entry {
    final Object value;
    final @Nullable String prefix;
    final Iterator<?> children;
    int depth;

    Entry(Object value) {
      this.value = value;
      this.prefix = prefixOf(value);
      this.children = SubElements.of(value).iterator();
      this.depth = prefix == null ? 0 : 1;
    }
  }

  private final Budget budget;
  private final Map<Object, Entry> entries = new HashMap<>();
  private final List<Entry> aliased = new ArrayList<>();

  private AliasNames(Budget budget) {
    this.budget = budget;
  }

  /** What the alias of a type or attribute starts with, sigil included; null if it gets none. */
  static @Nullable String prefixOf(Object value) {
    if (value instanceof AffineMap) {
      return "#map";
    } else if (value instanceof IntegerSet) {
      return "#set";
    } else if (value instanceof Location) {
      return "#loc";
    } else if (value instanceof DistinctAttribute distinct) {
      return distinct.value() == UnitAttribute.UNIT ? null : "#distinct";
    } else if (value instanceof NodeAttribute node) {
      return isAliased(node.name()) ? "#" + node.name().substring("llvm.".length()) : null;
    }
    return value instanceof TupleType tuple && tuple.members().size() > LONGEST_PLAIN_TUPLE
        ? "!tuple"
        : null;
  }

  private static boolean isAliased(String name) {
    for (int index = 0; index < ALIASED_NODES.size(); index++) {
      if (name.startsWith(ALIASED_NODES.get(index))) {
        return !UNALIASED_NODES.contains(name);
      }
    }
    return false;
  }

  /**
   * The name of each alias in or among {@code mentioned}, in the order that they are defined in.
   */
  static Map<Object, String> choose(List<Object> mentioned, Set<String> taken, Budget budget) {
    AliasNames names = new AliasNames(budget);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object value : mentioned) {
      if (seen.add(value) && !names.entries.containsKey(value)) {
        names.visit(value);
      }
    }
    return names.number(taken);
  }

  /** Debug information forms chains of any length, so this keeps its own stack. */
  private void visit(Object root) {
    Deque<Entry> path = new ArrayDeque<>(List.of(add(root)));
    while (!path.isEmpty()) {
      budget.tick(16);
      Entry top = path.element();
      if (!top.children.hasNext()) {
        path.pop();
        deepen(path.peek(), top);
        continue;
      }
      Object child = top.children.next();
      Entry known = entries.get(child);
      if (known == null) {
        path.push(add(child));
      } else {
        deepen(top, known);
      }
    }
  }

  private static void deepen(@Nullable Entry parent, Entry child) {
    if (parent != null && child.depth > 0) {
      parent.depth = Math.max(parent.depth, child.depth + 1);
    }
  }

  private Entry add(Object value) {
    Entry entry = new Entry(value);
    entries.put(value, entry);
    if (entry.prefix != null) {
      aliased.add(entry);
    }
    return entry;
  }

  private Map<Object, String> number(Set<String> taken) {
    // '!' sorts before '#', and types do come first.
    aliased.sort(
        (left, right) ->
            left.depth != right.depth
                ? left.depth - right.depth
                : requireNonNull(left.prefix).compareTo(requireNonNull(right.prefix)));
    Map<String, Integer> counts = new HashMap<>();
    Map<Object, String> names = new LinkedHashMap<>();
    for (Entry entry : aliased) {
      String prefix = requireNonNull(entry.prefix);
      String name;
      do {
        int number = counts.merge(prefix, 1, Integer::sum) - 1;
        name = number == 0 ? prefix : prefix.concat(Integer.toString(number));
      } while (taken.contains(name));
      names.put(entry.value, name);
    }
    return names;
  }
}

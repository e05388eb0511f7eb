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

/** Chooses and numbers the aliases to print, like MLIR's {@code AliasInitializer}. */
final class AliasInitializer {
  private static final int MAX_INLINE_TUPLE = 16;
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

  /** A visited type or attribute. Its depth is the number of levels down to its deepest alias. */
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

  private AliasInitializer(Budget budget) {
    this.budget = budget;
  }

  /** Returns the alias prefix of a type or attribute, such as "#map", or null if it gets none. */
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
    return value instanceof TupleType tuple && tuple.members().size() > MAX_INLINE_TUPLE
        ? "!tuple"
        : null;
  }

  private static boolean isAliased(String name) {
    for (int index = 0; index < ALIASED_NODES.size(); index++) {
      if (name.startsWith(ALIASED_NODES.get(index))) {
        return !UNALIASED_NODES.contains(name) && fitsAlias(name);
      }
    }
    return false;
  }

  /** An alias cannot have a dot, and a digit could be taken for the number of another alias. */
  private static boolean fitsAlias(String name) {
    for (int index = "llvm.".length(); index < name.length(); index++) {
      char letter = name.charAt(index);
      if (letter != '_' && (letter < 'a' || letter > 'z')) {
        return false;
      }
    }
    return true;
  }

  /** Returns the aliases for the roots and their sub-elements, in the order of definition. */
  static Map<Object, String> choose(List<Object> roots, Set<String> taken, Budget budget) {
    AliasInitializer names = new AliasInitializer(budget);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object value : roots) {
      if (seen.add(value) && !names.entries.containsKey(value)) {
        names.visit(value);
      }
    }
    return names.number(taken);
  }

  /** Visits depth first with an explicit stack, as debug info forms chains of any length. */
  private void visit(Object root) {
    Deque<Entry> stack = new ArrayDeque<>(List.of(add(root)));
    while (!stack.isEmpty()) {
      budget.tick(16);
      Entry top = stack.element();
      if (!top.children.hasNext()) {
        stack.pop();
        updateDepth(stack.peek(), top);
        continue;
      }
      Object child = top.children.next();
      Entry known = entries.get(child);
      if (known == null) {
        stack.push(add(child));
      } else {
        updateDepth(top, known);
      }
    }
  }

  private static void updateDepth(@Nullable Entry parent, Entry child) {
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
    // '!' sorts before '#', so at equal depth type aliases come first, as in mlir-opt.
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

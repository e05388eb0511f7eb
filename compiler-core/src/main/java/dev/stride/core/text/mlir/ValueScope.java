package dev.stride.core.text.mlir;

import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.ForwardReference;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.IntList;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.text.LineCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The symbol table of the SSA values in scope. It allows forward references. */
final class ValueScope {
  /** The values that one name stands for: {@code count} results, starting at {@code first}. */
  private record Binding(LocalValue first, int count) {}

  private record Forward(ForwardReference value, UnresolvedOperand firstUse) {}

  /** The state of one name. Its binding is cleared when the defining region ends. */
  private static final class Entry {
    @Nullable Binding binding;
    @Nullable Map<Integer, Forward> forwards;
  }

  private final MlirLexer in;
  private final DenseMap<Entry> entries = new DenseMap<>();
  private final List<Entry> defined = new ArrayList<>();
  private final List<Entry> unresolved = new ArrayList<>();

  /** The positions of the value uses in the current operation, for {@link LineCache}. */
  final IntList uses = new IntList();

  ValueScope(MlirLexer in) {
    this.in = in;
  }

  private Entry entry(Name name) {
    Entry entry = entries.get(name.id());
    if (entry == null) {
      entry = new Entry();
      entries.put(name.id(), entry);
    }
    return entry;
  }

  /** Returns true if no value is in scope or awaited. */
  boolean isEmpty() {
    return defined.isEmpty() && unresolved.isEmpty();
  }

  /** Starts a region, and returns the mark to pass to {@link #endRegion}. */
  int beginRegion() {
    return defined.size();
  }

  void endRegion(int mark) {
    while (defined.size() > mark) {
      defined.remove(defined.size() - 1).binding = null;
    }
  }

  /** Implements {@link LineCache.Scope#find}. */
  @Nullable LocalValue find(int from, int to) {
    Entry entry = entries.get(in.intern(from, to).id());
    return (entry == null || entry.binding == null) ? null : entry.binding.first;
  }

  Value resolve(UnresolvedOperand reference, Type type) {
    uses.add(reference.position());
    Entry entry = entry(reference.name());
    Value value =
        entry.binding == null ? forward(entry, reference, type) : member(entry.binding, reference);
    if (!Type.same(value.type(), type)) {
      throw mismatch(reference, value.type(), type);
    }
    return value;
  }

  /** Resolves a use whose type is not written, so that its definition must come first. */
  Value resolveDefined(UnresolvedOperand reference) {
    Binding binding = entry(reference.name()).binding;
    if (binding == null) {
      throw in.undefined(
          reference.position(), "'%%%s' is not defined before this use", reference.name());
    }
    return member(binding, reference);
  }

  private InvalidInputException mismatch(UnresolvedOperand use, Type actual, Type expected) {
    return in.typeError(
        use.position(), "'%%%s' has type %s, but is used here as %s", use.name(), actual, expected);
  }

  private LocalValue member(Binding binding, UnresolvedOperand reference) {
    if (reference.index() >= binding.count) {
      String format = "'%%%s' has no result number %s";
      throw in.undefined(reference.position(), format, reference.name(), reference.index());
    }
    return reference.index() > 0 && binding.first instanceof OpResult first
        ? first.owner().result(first.resultNumber() + reference.index())
        : binding.first;
  }

  private Value forward(Entry entry, UnresolvedOperand reference, Type type) {
    if (entry.forwards == null) {
      entry.forwards = new TreeMap<>();
      unresolved.add(entry);
    }
    return entry.forwards.computeIfAbsent(
            reference.index(),
            key -> new Forward(new ForwardReference(in.context, type), reference))
        .value;
  }

  void define(UnresolvedOperand name, LocalValue first, int count) {
    Entry entry = entry(name.name());
    if (entry.binding != null) {
      throw in.redefinition(name.position(), "'%%%s' is defined twice", name.name());
    }
    Binding binding = new Binding(first, count);
    entry.binding = binding;
    defined.add(entry);
    first.setName(name.name());
    if (entry.forwards != null) {
      for (Forward forward : entry.forwards.values()) {
        resolveForward(forward, member(binding, forward.firstUse));
      }
      entry.forwards = null;
    }
  }

  private void resolveForward(Forward forward, LocalValue value) {
    if (!Type.same(forward.value.type(), value.type())) {
      throw mismatch(forward.firstUse, value.type(), forward.value.type());
    }
    in.budget.tick(forward.value.replaceAllUsesWith(value));
  }

  /** Returns a mark to pass to {@link #requireDefined}. */
  int awaitedCount() {
    return unresolved.size();
  }

  /** Throws if a name that was first used since the mark still has no definition. */
  void requireDefined(int mark) {
    List<Entry> recent = unresolved.subList(mark, unresolved.size());
    for (Entry entry : recent) {
      if (entry.forwards != null) {
        UnresolvedOperand use = entry.forwards.values().iterator().next().firstUse;
        throw in.undefined(use.position(), "'%%%s' is not defined here", use.name());
      }
    }
    recent.clear();
  }
}

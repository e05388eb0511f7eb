package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.text.mlir.SubElements;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the symbols that the attributes and types of operations name. */
final class SymbolUses {
  /** Matches one name of a reference in text that was not parsed. */
  private static final Pattern NAME = Pattern.compile("(::)?@(?:([\\w$.-]++)|\"([^\"]*+)\")");

  private final Budget budget;
  private final Consumer<List<String>> visitor;
  private final Deque<Object> pending = new ArrayDeque<>();

  /** Nodes form deep graphs with much sharing, so each is searched only once. */
  private final Set<NodeAttribute> seen = new HashSet<>();

  /** Creates a search that gives the visitor the path of each reference, at least once. */
  SymbolUses(Budget budget, Consumer<List<String>> visitor) {
    this.budget = budget;
    this.visitor = visitor;
  }

  /** Searches an operation, but not those inside it. */
  void search(Operation op) {
    op.discardableAttrs().forEach(each -> pending.push(each.value()));
    op.results().forEach(result -> pending.push(result.type()));
    DeclaredOp kind = Dialects.declarationOf(op);
    if (kind != null) {
      kind.schema().slots().stream()
          .map(slot -> slot.get(op))
          .filter(Objects::nonNull)
          .forEach(pending::push);
    } else if (op.properties() instanceof UnregisteredOp.OpaqueProperties kept) {
      pending.push(kept.properties());
    }
    while (!pending.isEmpty()) {
      budget.tick();
      visit(pending.pop());
    }
  }

  private void visit(Object element) {
    if (element instanceof SymbolReference symbol) {
      visitor.accept(symbol.path());
    } else if (element instanceof OpaqueAttribute opaque) {
      searchText(opaque.text());
    } else if (element instanceof OpaqueType opaque) {
      searchText(opaque.text());
    } else if (element instanceof String text) {
      searchText(text);
    } else if (element instanceof NodeAttribute node) {
      pending.addAll(seen.add(node) ? node.parts() : List.of());
    } else if (element instanceof AscribedAttribute ascribed) {
      pending.push(ascribed.value());
    } else if (!(element instanceof Location)) {
      pending.addAll(SubElements.of(element));
    }
  }

  private void searchText(String text) {
    budget.tick(text.length() / Long.BYTES);
    List<String> path = new ArrayList<>();
    for (Matcher name = NAME.matcher(text); name.find(); ) {
      if (name.group(1) == null) {
        visitor.accept(List.copyOf(path));
        path.clear();
      }
      path.add(Objects.requireNonNullElse(name.group(2), name.group(3)));
    }
    visitor.accept(path);
  }
}

package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * MLIR's {@code symbol-dce} pass. It erases the symbols that are not visible from outside, and that
 * nothing live refers to.
 *
 * <pre>
 * before: func.func private @unused()
 *         func.func private @used()
 *         func.func @main() { call @used() }
 * after:  func.func private @used()
 *         func.func @main() { call @used() }
 * </pre>
 *
 * <p>It keeps more than mlir-opt does: a symbol that only a type, the module's own attributes or
 * the text of an unknown attribute names may well be needed.
 */
public final class SymbolDCE implements Pass.OnScopes {
  private static final String REMOVED = "removed";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "symbol-dce",
              PassDefinition.Role.TRANSFORM,
              "Erases the private functions, globals and modules that nothing refers to.",
              SymbolDCE::new,
              REMOVED)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation scope, PassContext context) {
    if (!scope.hasTrait(Trait.SYMBOL_TABLE)) {
      context.declined(scope, "no-symbol-table", "this %s holds no symbols", scope);
      return;
    }
    Liveness liveness = new Liveness(context.ir().budget());
    liveness.compute(scope);
    for (Operation symbol : liveness.discardable) {
      if (symbol.isAttached() && !liveness.live.get(symbol.id())) {
        context.countApplied(symbol, REMOVED, "removed this %s, which nothing refers to", symbol);
        context.rewriter().erase(symbol);
      }
    }
  }

  /** Finds the symbols that must stay. */
  private static final class Liveness {
    final BitSet live = new BitSet();
    final List<Operation> discardable = new ArrayList<>();

    private final SymbolTableCollection tables = new SymbolTableCollection();
    private final Map<Operation, SymbolUses> usesByTable = new HashMap<>();
    private final Budget budget;

    private final Deque<Operation> pending = new ArrayDeque<>();

    /** The ids of the discardable symbols, which are visited only once something refers to them. */
    private final BitSet waiting = new BitSet();

    Liveness(Budget budget) {
      this.budget = budget;
    }

    void compute(Operation scope) {
      classify(
          scope, !scope.isAttached() || nameOf(scope) == null || hasVisibility(scope, "private"));
      visit(scope, scope);
      while (!pending.isEmpty()) {
        Operation symbol = pending.pop();
        visit(symbol, symbol.parentOp());
      }
    }

    private static @Nullable String nameOf(Operation op) {
      return op.hasTrait(Trait.UNREGISTERED)
          ? null
          : SymbolTableCollection.stringOf(op, SymbolTableCollection.NAME);
    }

    private static boolean hasVisibility(Operation op, String visibility) {
      return visibility.equals(
          SymbolTableCollection.stringOf(op, SymbolTableCollection.VISIBILITY));
    }

    /**
     * Lists the symbols that may go, at any depth.
     *
     * @param isHidden whether all that can refer into this table is known
     */
    private void classify(Operation owner, boolean isHidden) {
      for (Region region : owner.regions()) {
        region.forEachOperation(
            op -> {
              boolean isSymbol = owner.hasTrait(Trait.SYMBOL_TABLE) && nameOf(op) != null;
              boolean isPrivate = hasVisibility(op, "private");
              if (isSymbol
                  && (isPrivate || (isHidden && hasVisibility(op, "nested")))
                  && !op.hasUses()) {
                discardable.add(op);
                waiting.set(op.id());
              }
              classify(op, isHidden || !isSymbol || isPrivate);
            });
      }
    }

    private void visit(Operation op, Operation table) {
      usesByTable
          .computeIfAbsent(table, key -> new SymbolUses(budget, path -> markPath(table, path)))
          .search(op);
      visitRegions(op, op.hasTrait(Trait.SYMBOL_TABLE) ? op : table);
    }

    /** An unregistered operation may not be a symbol table, so what it refers to outside stays. */
    private void visitRegions(Operation owner, Operation table) {
      for (Region region : owner.regions()) {
        region.forEachOperation(
            op -> {
              if (!waiting.get(op.id())) {
                visit(op, table);
              }
            });
      }
    }

    private void markPath(Operation table, List<String> path) {
      Operation found = table;
      for (String name : path) {
        found = found.regions().size() == 1 ? tables.inside(found).get(name) : null;
        if (found == null) {
          return;
        }
        if (waiting.get(found.id()) && !live.get(found.id())) {
          live.set(found.id());
          pending.push(found);
        }
      }
    }
  }
}

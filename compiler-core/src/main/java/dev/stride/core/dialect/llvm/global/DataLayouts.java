package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the data layout of a module in either language. */
public final class DataLayouts {
  private static final String RULES = "llvm.data_layout";
  private static final String TRIPLE = "llvm.target_triple";

  private static final int MAX_INDEX_WIDTH = 4096;

  private DataLayouts() {}

  /**
   * Returns the layout of the module that is or contains the operation. In MLIR it comes from the
   * enclosing {@code dlti.dl_spec} attributes, or else from the nearest LLVM layout or triple.
   */
  public static DataLayout of(Operation op, Budget budget) {
    List<Operation> ancestors = ancestorsOf(op);
    if (ancestors.get(ancestors.size() - 1).properties() instanceof ModuleContents contents) {
      return contents.target().layout();
    }
    List<String> specs = specs(ancestors);
    if (!specs.isEmpty()) {
      return ofEntries(specs, budget);
    }
    try {
      return DataLayout.of(nearest(ancestors, RULES), nearest(ancestors, TRIPLE), budget);
    } catch (IllegalArgumentException malformed) {
      String message = String.valueOf(malformed.getMessage());
      throw new InvalidInputException(ErrorCode.INVALID_ATTRIBUTE, owner(op).position(), message);
    }
  }

  /** Returns the innermost enclosing op with a layout or triple attribute, or else the root. */
  public static Operation owner(Operation op) {
    for (NamedAttribute entry : op.discardableAttrs()) {
      if (Stream.of(LayoutEntries.ATTRIBUTE, RULES, TRIPLE).anyMatch(entry.name()::is)) {
        return op;
      }
    }
    return op.isAttached() ? owner(op.parentOp()) : op;
  }

  /**
   * Records in {@link IndexWidths} the width that a module's {@code dlti.dl_spec} gives {@code
   * index}. The reader calls this, because only it can resolve the aliases in the entries.
   */
  public static void noteIndexWidth(
      Operation module, Function<String, @Nullable Object> aliases, Context context) {
    for (String entries : specs(List.of(module))) {
      BigInteger width = LayoutEntries.indexWidth(entries, aliases, context.budget());
      if (width == null) {
        continue;
      } else if (width.signum() <= 0 || width.compareTo(BigInteger.valueOf(MAX_INDEX_WIDTH)) > 0) {
        String message = "the layout must give 'index' a width from 1 to " + MAX_INDEX_WIDTH;
        throw new InvalidInputException(ErrorCode.INVALID_ATTRIBUTE, module.position(), message);
      }
      context.indexWidths().set(module, width.intValue());
    }
  }

  private static List<Operation> ancestorsOf(Operation op) {
    List<Operation> ancestors = new ArrayList<>(List.of(op));
    for (Operation inner = op; inner.isAttached(); inner = inner.parentOp()) {
      ancestors.add(inner.parentOp());
    }
    return ancestors;
  }

  private static String nearest(List<Operation> ancestors, String key) {
    return ancestors.stream()
        .map(op -> SymbolTableCollection.stringOf(op, key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  /** Returns the text of each {@code dlti.dl_spec}, outermost first so that inner entries win. */
  private static List<String> specs(List<Operation> ancestors) {
    List<String> texts = new ArrayList<>();
    for (Operation op : ancestors) {
      for (NamedAttribute entry : op.discardableAttrs()) {
        if (entry.name().is(LayoutEntries.ATTRIBUTE)
            && entry.value() instanceof OpaqueAttribute entries) {
          texts.add(0, entries.text());
        }
      }
    }
    return texts;
  }

  /** Converts the entries, which are not verified. If they are invalid, the layout is unknown. */
  private static DataLayout ofEntries(List<String> specs, Budget budget) {
    specs.forEach(text -> budget.tick(text.length()));
    List<@Nullable String> rules = specs.stream().map(LayoutEntries::rulesOf).toList();
    try {
      return rules.contains(null)
          ? DataLayout.unknown(budget)
          : DataLayout.of(String.join("-", rules), "", budget);
    } catch (IllegalArgumentException malformed) {
      return DataLayout.unknown(budget);
    }
  }
}

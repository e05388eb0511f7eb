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
import org.jspecify.annotations.Nullable;

/** Finds the data layout of a module in either language. */
public final class DataLayouts {
  private static final String RULES = "llvm.data_layout";
  private static final String TRIPLE = "llvm.target_triple";

  private static final int WIDEST_INDEX = 4096;

  private DataLayouts() {}

  /**
   * Of the module that is, or holds, an operation. In MLIR that is what the {@code dlti.dl_spec}
   * around it say, or else the nearest layout or triple of LLVM, or else the defaults.
   */
  public static DataLayout of(Operation op, Budget budget) {
    List<Operation> around = outward(op);
    if (around.get(around.size() - 1).properties() instanceof ModuleContents contents) {
      return contents.target().layout();
    }
    List<String> specifications = specifications(around);
    if (!specifications.isEmpty()) {
      return ofEntries(specifications, budget);
    }
    try {
      return DataLayout.of(nearest(around, RULES), nearest(around, TRIPLE), budget);
    } catch (IllegalArgumentException malformed) {
      throw new InvalidInputException(
          ErrorCode.INVALID_ATTRIBUTE,
          owner(op).position(),
          String.valueOf(malformed.getMessage()));
    }
  }

  /** The innermost operation that says something of the layout, or else the outermost. */
  public static Operation owner(Operation op) {
    List<Operation> around = outward(op);
    return around.stream()
        .filter(
            each ->
                each.attributes().stream()
                    .map(NamedAttribute::name)
                    .anyMatch(
                        name ->
                            name.is(LayoutEntries.ATTRIBUTE) || name.is(RULES) || name.is(TRIPLE)))
        .findFirst()
        .orElse(around.get(around.size() - 1));
  }

  /**
   * Records in {@link IndexWidths} the width that a module's {@code dlti.dl_spec} gives {@code
   * index}. A reader calls this, since the entries may mention aliases that only it knows.
   */
  public static void noteIndexWidth(
      Operation module, Function<String, @Nullable Object> aliases, Context context) {
    for (String entries : specifications(List.of(module))) {
      BigInteger width = LayoutEntries.indexWidth(entries, aliases, context.budget());
      if (width == null) {
        continue;
      } else if (width.signum() <= 0 || width.compareTo(BigInteger.valueOf(WIDEST_INDEX)) > 0) {
        throw new InvalidInputException(
            ErrorCode.INVALID_ATTRIBUTE,
            module.position(),
            "the layout must give 'index' a width from 1 to " + WIDEST_INDEX);
      }
      context.indexWidths().state(module, width.intValue());
    }
  }

  private static List<Operation> outward(Operation op) {
    List<Operation> around = new ArrayList<>(List.of(op));
    for (Operation inner = op; inner.isAttached(); inner = inner.parent()) {
      around.add(inner.parent());
    }
    return around;
  }

  private static String nearest(List<Operation> around, String key) {
    return around.stream()
        .map(op -> SymbolTableCollection.stringOf(op, key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  /** The outermost first, so that inner entries prevail. */
  private static List<String> specifications(List<Operation> around) {
    List<String> texts = new ArrayList<>();
    for (Operation op : around) {
      for (NamedAttribute entry : op.attributes()) {
        if (entry.name().is(LayoutEntries.ATTRIBUTE)
            && entry.value() instanceof OpaqueAttribute entries) {
          texts.add(0, entries.text());
        }
      }
    }
    return texts;
  }

  /** The verifier does not look into these, so what LLVM could not take leaves the layout open. */
  private static DataLayout ofEntries(List<String> specifications, Budget budget) {
    specifications.forEach(text -> budget.tick(text.length()));
    List<@Nullable String> rules = specifications.stream().map(LayoutEntries::rulesOf).toList();
    try {
      return rules.contains(null)
          ? DataLayout.unknown(budget)
          : DataLayout.of(String.join("-", rules), "", budget);
    } catch (IllegalArgumentException malformed) {
      return DataLayout.unknown(budget);
    }
  }
}

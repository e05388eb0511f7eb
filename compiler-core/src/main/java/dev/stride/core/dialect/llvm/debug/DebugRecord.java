package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a debug record.
 *
 * @param entity the source variable or label
 * @param expression computes the variable from the operands; null for a label
 * @param argumentList whether the operands are written as a {@code !DIArgList}
 */
public record DebugRecord(
    MDNode entity,
    @Nullable MDNode expression,
    boolean argumentList,
    @Nullable Assignment assignment)
    implements Properties {

  /** The extra fields of {@code #dbg_assign}: its {@code DIAssignID} and address expression. */
  public record Assignment(MDNode id, MDNode addressExpression) {}

  public static DebugRecord of(Operation record) {
    return (DebugRecord) record.properties();
  }

  /** Returns the elements of a {@code DIExpression}, or null if the node is not one. */
  public static @Nullable List<String> elementsOf(@Nullable MDNode expression) {
    return expression != null && expression.body() instanceof MDNode.Expression body
        ? body.elements()
        : null;
  }

  /** Returns the number of elements before {@code DW_OP_LLVM_fragment}, or all if there is none. */
  public static int lengthBeforeFragment(List<String> elements) {
    int fragment = elements.indexOf("DW_OP_LLVM_fragment");
    return fragment < 0 ? elements.size() : fragment;
  }
}

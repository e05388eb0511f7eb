package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a debug record.
 *
 * @param entity the source variable or label
 * @param expression how the variable follows from the operands; null for a label
 * @param argumentList whether the operands are written as a {@code !DIArgList}
 */
public record DebugRecord(
    MetadataNode entity,
    @Nullable MetadataNode expression,
    boolean argumentList,
    @Nullable Assignment assignment)
    implements Properties {

  /** What {@code #dbg_assign} adds: the store that it belongs to and how to get its address. */
  public record Assignment(MetadataNode id, MetadataNode addressExpression) {}

  public static DebugRecord of(Operation record) {
    return (DebugRecord) record.properties();
  }

  /** The operators and arguments of an expression; null if the node is something else. */
  public static @Nullable List<String> elementsOf(@Nullable MetadataNode expression) {
    return expression != null && expression.body() instanceof MetadataNode.Expression body
        ? body.elements()
        : null;
  }

  /** How many elements precede the {@code DW_OP_LLVM_fragment} that may end an expression. */
  public static int lengthBeforeFragment(List<String> elements) {
    int fragment = elements.indexOf("DW_OP_LLVM_fragment");
    return fragment < 0 ? elements.size() : fragment;
  }
}

package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SuccessorOperands;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** The syntax {@code ["tag"(%a : i32), ...]} of operand bundles, in the group {@code bundles}. */
final class OperandBundles {
  private static final String SIZES = "op_bundle_sizes";
  private static final String TAGS = "op_bundle_tags";

  private OperandBundles() {}

  /** Declares the operands, their attributes, and {@code $bundles}, which prints its own space. */
  static Declaration declare(Declaration declaration) {
    return declaration
        .variadicOperand("bundles", LlvmRules.VALUE)
        .attr(SIZES, AttrConstraints.I32_ARRAY)
        .optionalAttr(TAGS, AttrConstraints.arrayOf(AttrConstraints.STRING))
        .elidedAttrs(SIZES + " " + TAGS)
        .custom("bundles", OperandBundles::read, OperandBundles::print)
        .verifyThat(
            OperandBundles::areConsistent, "needs a tag and a size for each operand bundle");
  }

  private static boolean areConsistent(Operation op) {
    List<Long> sizes = Ops.numbers(op, SIZES);
    long rest = Ops.values(op, "bundles").size();
    for (long size : sizes) {
      rest = size < 0 ? -1 : rest - size;
    }
    return rest == 0 && sizes.size() == Ops.elements(op, TAGS).size();
  }

  private static void read(OpAsmParser in, OperationState state) {
    if (in.peek() != '[') {
      state.set(SIZES, SuccessorOperands.sizesOf(List.of()));
      return;
    }
    List<Attribute> tags = new ArrayList<>();
    List<List<Value>> bundles =
        in.list(
            '[',
            () -> {
              tags.add(new StringAttribute(in.string()));
              if (in.peek() != '(') {
                throw in.expected("'('");
              }
              return in.forwardedOperands();
            },
            ']');
    state.operands("bundles", bundles.stream().flatMap(List::stream).toList());
    state
        .set(SIZES, SuccessorOperands.sizesOf(bundles))
        .set(TAGS, tags.isEmpty() ? null : new ArrayAttribute(tags));
  }

  private static void print(Operation op, OpAsmPrinter out) {
    List<Attribute> tags = Ops.elements(op, TAGS);
    if (tags.isEmpty()) {
      return;
    }
    List<Value> values = Ops.values(op, "bundles");
    List<Long> sizes = Ops.numbers(op, SIZES);
    for (int index = 0, first = 0; index < tags.size(); index++) {
      int end = first + sizes.get(index).intValue();
      out.text(index == 0 ? " [" : ", ")
          .attribute(tags.get(index))
          .text('(')
          .typedValues(values.subList(first, end))
          .text(')');
      first = end;
    }
    out.text(']');
  }
}

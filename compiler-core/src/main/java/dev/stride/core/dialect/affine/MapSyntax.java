package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.FormatElement;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.IntegerSet;
import java.util.ArrayList;
import java.util.List;

/** {@code #map(%dimensions)[%symbols]}, for a map or a set in a slot and a group of operands. */
record MapSyntax(String slot, String group) implements FormatElement {
  @Override
  public void read(OpReader in, OperationState draft) {
    readOperands(in, draft, in.attribute());
  }

  /** Reads what follows the attribute. */
  void readOperands(OpReader in, OperationState draft, Attribute attribute) {
    int position = in.position();
    if (!(attribute instanceof AffineMap || attribute instanceof IntegerSet)) {
      throw in.error(position, "expected an affine map or set before this");
    }
    AffineMap map = MapSite.mapOf(attribute);
    List<UnresolvedOperand> operands = new ArrayList<>(in.list('(', in::operand, ')'));
    int dimensions = operands.size();
    operands.addAll(in.peek() == '[' ? in.list('[', in::operand, ']') : List.of());
    if (dimensions != map.dimensions() || operands.size() != map.inputCount()) {
      throw in.error(
          position,
          "expected %s dimensions in parentheses and %s symbols in brackets",
          map.dimensions(),
          map.symbols());
    }
    draft.set(slot, attribute).refer(group, operands);
  }

  @Override
  public void print(Operation op, OpPrinter out) {
    Attribute attribute = Ops.get(op, slot);
    List<Value> operands = Ops.values(op, group);
    int dimensions = MapSite.mapOf(attribute).dimensions();
    out.attribute(attribute).text('(').values(operands.subList(0, dimensions)).text(')');
    if (operands.size() > dimensions) {
      out.text('[').values(operands.subList(dimensions, operands.size())).text(']');
    }
  }
}

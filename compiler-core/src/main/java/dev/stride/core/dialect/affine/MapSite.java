package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.FormatElement;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Where an operation applies a map, or the constraints of a set: a slot and a group of operands.
 */
public record MapSite(String slot, String group) implements FormatElement {
  public static final MapSite APPLICATION = new MapSite("map", "operands");
  public static final MapSite SUBSCRIPTS = new MapSite("map", "indices");
  public static final MapSite CONDITION = new MapSite("condition", "operands");
  public static final MapSite LOWER = new MapSite("lowerBoundMap", "lower");
  public static final MapSite UPPER = new MapSite("upperBoundMap", "upper");

  private static AffineMap mapOf(Attribute attribute) {
    return attribute instanceof IntegerSet set ? set.constraints() : (AffineMap) attribute;
  }

  public AffineValueMap get(Operation op) {
    return new AffineValueMap(mapOf(Ops.get(op, slot)), Ops.values(op, group));
  }

  /** For a set, the new map must have a result for each constraint. */
  public void set(Operation op, AffineValueMap applied) {
    AffineMap map = applied.map();
    Ops.set(
        op,
        slot,
        Ops.get(op, slot) instanceof IntegerSet set ? new IntegerSet(map, set.equalities()) : map);
    Ops.setOperands(op, group, applied.operands());
  }

  /** Declares that the operands must be as many as the inputs, and valid dimensions and symbols. */
  Declaration declare(Declaration declaration) {
    return declaration
        .checks(this::checkCount)
        .checksAround(
            (op, surroundings) -> AffineValidity.lenient(surroundings).require(op, get(op)));
  }

  void checkCount(Operation op) {
    AffineValueMap applied = get(op);
    int inputs = applied.map().inputCount();
    int operands = applied.operands().size();
    if (inputs != operands) {
      throw VerifierException.of(
          op, "'%s' of %s has %s inputs, but %s operands", slot, op, inputs, operands);
    }
  }

  @Override
  public void read(OpReader in, OperationState draft) {
    readOperands(in, draft, in.attribute());
  }

  /** Reads the {@code (%dimensions)[%symbols]} that follow the map or set. */
  void readOperands(OpReader in, OperationState draft, Attribute attribute) {
    int position = in.position();
    if (!(attribute instanceof AffineMap || attribute instanceof IntegerSet)) {
      throw in.error(position, "expected an affine map or set before this");
    }
    AffineMap map = mapOf(attribute);
    List<UnresolvedOperand> operands = new ArrayList<>(in.list('(', in::operand, ')'));
    int dimensions = operands.size();
    operands.addAll(in.peek() == '[' ? in.list('[', in::operand, ']') : List.of());
    if (dimensions != map.dimensions() || operands.size() != map.inputCount()) {
      String format = "expected %s dimensions in parentheses and %s symbols in brackets";
      throw in.error(position, format, map.dimensions(), map.symbols());
    }
    draft.set(slot, attribute).refer(group, operands);
  }

  @Override
  public void print(Operation op, OpPrinter out) {
    Attribute attribute = Ops.get(op, slot);
    List<Value> operands = Ops.values(op, group);
    int dimensions = mapOf(attribute).dimensions();
    out.attribute(attribute).text('(').values(operands.subList(0, dimensions)).text(')');
    if (operands.size() > dimensions) {
      out.text('[').values(operands.subList(dimensions, operands.size())).text(']');
    }
  }
}

package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.FormatElement;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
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
 * Names the attribute and the operand group with which an op applies an affine map or integer set.
 * As a format element, it reads and prints {@code #map(%dimensions)[%symbols]}.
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

  /** Replaces the map and its operands. For a set, the map needs one result per constraint. */
  public void set(Operation op, AffineValueMap valueMap) {
    AffineMap map = valueMap.map();
    Ops.set(
        op,
        slot,
        Ops.get(op, slot) instanceof IntegerSet set ? new IntegerSet(map, set.equalities()) : map);
    Ops.setOperands(op, group, valueMap.operands());
  }

  /** Adds verifiers that the map has one valid operand for each dimension and symbol. */
  Declaration declare(Declaration declaration) {
    return declaration
        .verifier(this::checkCount)
        .lateVerifier((op, verifier) -> AffineValidity.lenient(verifier).require(op, get(op)));
  }

  void checkCount(Operation op) {
    AffineValueMap valueMap = get(op);
    int inputs = valueMap.map().inputCount();
    int operands = valueMap.operands().size();
    if (inputs != operands) {
      throw VerifierException.of(
          op, "'%s' of %s has %s inputs, but %s operands", slot, op, inputs, operands);
    }
  }

  @Override
  public void read(OpAsmParser in, OperationState state) {
    readOperands(in, state, in.attribute());
  }

  /** Reads the {@code (%dimensions)[%symbols]} that follow the map or set. */
  void readOperands(OpAsmParser in, OperationState state, Attribute attribute) {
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
    state.set(slot, attribute).unresolved(group, operands);
  }

  @Override
  public void print(Operation op, OpAsmPrinter out) {
    Attribute attribute = Ops.get(op, slot);
    List<Value> operands = Ops.values(op, group);
    int dimensions = mapOf(attribute).dimensions();
    out.attribute(attribute).text('(').values(operands.subList(0, dimensions)).text(')');
    if (operands.size() > dimensions) {
      out.text('[').values(operands.subList(dimensions, operands.size())).text(']');
    }
  }
}

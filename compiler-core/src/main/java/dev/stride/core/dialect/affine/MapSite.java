package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;

/**
 * Where an operation applies a map, or the constraints of a set: a slot and a group of operands.
 */
public record MapSite(String slot, String group) {
  public static final MapSite APPLICATION = new MapSite("map", "operands");
  public static final MapSite SUBSCRIPTS = new MapSite("map", "indices");
  public static final MapSite CONDITION = new MapSite("condition", "operands");
  public static final MapSite LOWER = new MapSite("lowerBoundMap", "lower");
  public static final MapSite UPPER = new MapSite("upperBoundMap", "upper");

  static AffineMap mapOf(Attribute attribute) {
    return attribute instanceof IntegerSet set ? set.constraints() : (AffineMap) attribute;
  }

  public AffineValueMap get(Operation op) {
    return new AffineValueMap(mapOf(Ops.get(op, slot)), Ops.values(op, group));
  }

  /** For a set, the new map must have a result for each constraint. */
  public void set(Operation op, AffineValueMap applied) {
    Ops.set(
        op,
        slot,
        Ops.get(op, slot) instanceof IntegerSet set
            ? new IntegerSet(applied.map(), set.equalities())
            : applied.map());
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
    if (applied.map().inputCount() != applied.operands().size()) {
      throw VerifierException.of(
          op,
          "'%s' of %s has %s inputs, but %s operands",
          slot,
          op,
          applied.map().inputCount(),
          applied.operands().size());
    }
  }
}

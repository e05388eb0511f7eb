package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.RecurKind;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Marks the scalars and elements that a statement only updates by one associative and commutative
 * operation. Floats count only with {@code reassoc}, and integers only without overflow flags,
 * which need not hold in another order.
 */
record Reductions(StructuredScop scop) {
  private static final Set<IntegerOperator> ASSOCIATIVE =
      EnumSet.of(
          IntegerOperator.ADD,
          IntegerOperator.MUL,
          IntegerOperator.AND,
          IntegerOperator.OR,
          IntegerOperator.XOR,
          IntegerOperator.SMAX,
          IntegerOperator.SMIN,
          IntegerOperator.UMAX,
          IntegerOperator.UMIN);

  private static final Map<String, RecurKind> OF_FLOATS =
      Map.of("arith.addf", RecurKind.FADD, "arith.mulf", RecurKind.FMUL);

  ScopStmt mark(ScopStmt statement) {
    StmtBody body = scop.bodyOf(statement);
    Map<Scalar, RecurKind> reductions = new HashMap<>();
    body.reads()
        .forEach(
            (total, scalar) -> {
              StmtBody.Write write = body.writes().get(scalar);
              RecurKind kind =
                  (write == null || write.reduced() != null) ? null : kindOf(total, write.value());
              if (kind != null && Collections.frequency(body.reads().values(), scalar) == 1) {
                reductions.put(scalar, kind);
              }
            });
    return statement.with(
        Lists.map(statement.accesses(), access -> marked(access, statement)),
        body.scalars(reductions));
  }

  private MemoryAccess marked(MemoryAccess access, ScopStmt statement) {
    scop.model().space().steps().budget().tick(statement.accesses().size());
    List<MemoryAccess> pair = statement.accesses().stream().filter(access::hasAddressOf).toList();
    if (pair.size() != 2 || pair.get(0).writes() || !pair.get(1).writes()) {
      return access;
    }
    RecurKind kind =
        kindOf(
            Accesses.value(scop.mapping().operationOf(pair.get(0))),
            Accesses.value(scop.mapping().operationOf(pair.get(1))));
    return kind == null ? access : access.asReduction(kind);
  }

  /**
   * Returns null unless one operation leads from the total to the next, and nothing else sees
   * either.
   */
  private static @Nullable RecurKind kindOf(Value total, Value next) {
    if (!(total instanceof LocalValue before
        && before.hasOneUse()
        && next instanceof OpResult after
        && after.hasOneUse()
        && before.uses().get(0).owner() == after.owner())) {
      return null;
    } else if (Formula.of(after) instanceof Formula.Binary binary) {
      return (binary.flags() == 0 && ASSOCIATIVE.contains(binary.operator()))
          ? RecurKind.valueOf(binary.operator().name())
          : null;
    }
    return after.owner().hasFlag(Flags.REASSOC) ? OF_FLOATS.get(after.owner().kind().name()) : null;
  }
}

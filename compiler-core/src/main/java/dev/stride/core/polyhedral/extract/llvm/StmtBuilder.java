package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.ArrayShape;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a statement of each body that can run and that writes a scalar or accesses an array. */
final class StmtBuilder {
  private static final int SLOW_OPERATION_COST = 8;

  private final ScopRegion region;
  private final ScopMapping mapping;
  private final DomainBuilder domains;
  private final ScalarFlow scalars;
  private final RegionInvariants invariants;
  private final Set<Block> setsErrno;
  private final IdentityHashMap<MemoryOperand, MemoryAccess> accesses = new IdentityHashMap<>();
  private final Numbering<Type> types = new Numbering<>();
  final List<ScopStmt> statements = new ArrayList<>();

  StmtBuilder(
      DetectedScop detected,
      ScopMapping mapping,
      DomainBuilder domains,
      List<ArrayBuilder.Array> arrays,
      ScalarFlow scalars) {
    this.region = detected.region();
    this.mapping = mapping;
    this.domains = domains;
    this.scalars = scalars;
    this.invariants = detected.invariants();
    this.setsErrno =
        detected.errnoCalls().stream()
            .map(call -> requireNonNull(detected.bodyOf(call.block())).entry())
            .collect(Collectors.toSet());
    arrays.forEach(array -> addAccesses(array, detected));
    addStatements(null, List.of());
  }

  private void addAccesses(ArrayBuilder.Array array, DetectedScop detected) {
    ScopArrayInfo info = array.info();
    for (int index = 0; index < array.accesses().size(); index++) {
      MemoryOperand access = array.accesses().get(index);
      ArrayShape.Footprint footprint = array.shape().footprints().get(index);
      Operation op = access.op();
      ScopRegion subregion = requireNonNull(detected.bodyOf(op.block())).subregion();
      accesses.put(
          access,
          new MemoryAccess(
              mapping.operands.size(),
              footprint.origin(),
              info,
              array.hasRows()
                  ? Stream.concat(
                          Stream.of(new Subscript(access.row(), Polynomial.of(1))),
                          footprint.subscripts().stream())
                      .toList()
                  : footprint.subscripts(),
              access.address().polynomial().plus(access.row().times(array.rowPitch())),
              access.length().polynomial(),
              access.writes(),
              subregion != null && !subregion.alwaysRuns(op.block()),
              Accesses.isLoadOrStore(op) ? types.numberOf(Accesses.type(op)) : MemoryAccess.UNTYPED,
              null));
      mapping.operands.add(access);
    }
  }

  /**
   * Adds the statements in source order, which unlike reverse postorder keeps each loop together.
   */
  private void addStatements(@Nullable Loop loop, List<ScopLoop> loops) {
    for (StmtBody body : domains.level(loop)) {
      ScalarFlow.SlotUses uses = scalars.usesOf(body);
      List<MemoryOperand> needed =
          Lists.filter(body.accesses(), access -> scalars.isCopied(access.op()));
      if (region.loopOf(body.entry()) != loop) {
        ScopLoop inner = new ScopLoop(mapping.originOf(body.entry().terminator()));
        addStatements(
            region.loopOf(body.entry()), Stream.concat(loops.stream(), Stream.of(inner)).toList());
      } else if (!(needed.isEmpty() && uses.writes().isEmpty() && !setsErrno.contains(body.entry()))
          && !domains.of(body).disjuncts().isEmpty()) {
        statements.add(
            new ScopStmt(
                statements.size(),
                loops,
                domains.of(body),
                domains.iterationsAround(body),
                Lists.map(needed, access -> requireNonNull(accesses.get(access))),
                mapping.scalarsFor(uses, Map.of()),
                costOf(body),
                StmtProperties.of(body, scalars, invariants)));
        mapping.bodies.add(body);
      }
    }
  }

  private ScopStmt.Cost costOf(StmtBody body) {
    int operations = 0;
    boolean isStraight = body.subregion() == null;
    boolean hasFloats = false;
    for (Block block : body.blocks()) {
      for (Operation op = Phis.firstNonPhi(block); op != null; op = op.nextNode()) {
        if (scalars.isCopied(op) && !Accesses.isLoadOrStore(op)) {
          boolean isOpaque =
              op.kind() == CallOp.CALL
                  && !LibraryCalls.isComplexArithmetic(op)
                  && (op.numResults() == 0 || !op.kind().isSpeculatable(op));
          operations += (isOpaque || op.kind() == BinaryOp.FDIV) ? SLOW_OPERATION_COST : 1;
          isStraight &= !isOpaque;
          hasFloats |= op.numResults() == 1 && op.result().type() instanceof FloatType;
        }
      }
    }
    return new ScopStmt.Cost(operations, isStraight, hasFloats);
  }
}

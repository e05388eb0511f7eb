package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model of a run of MLIR's loop nests, with all that code generation needs to get back to the
 * IR.
 *
 * @param bodies indexed by the numbers of the statements
 * @param hasParallelLoops whether the source has any, which new code should not silently lose
 */
public record StructuredScop(
    Scop model,
    List<Ast> loops,
    List<StmtBody> bodies,
    RegionMapping mapping,
    boolean hasParallelLoops)
    implements SourceScop<StructuredScop> {

  /**
   * Returns true inside a GPU kernel, where there is no heap and where threads are mapped already.
   */
  public static boolean isOnDevice(Operation op) {
    for (Operation outer = op; outer.isAttached(); outer = outer.parentOp()) {
      if (outer.hasTrait(Trait.KERNEL) || outer.parentOp().kind().name().equals("gpu.module")) {
        return true;
      }
    }
    return false;
  }

  /** Returns the outermost induction variable in a nest, or else words for the operation. */
  public static Object placeOf(Operation op) {
    return (RegionFlow.of(op) instanceof RegionFlow.Counted loop && !loop.dimensions().isEmpty())
        ? placeOf(op.body().entry().arguments().get(0))
        : Notation.Phrase.of("the %s", op);
  }

  /**
   * A variable that an earlier pass has made has no name, so it is called after its depth, as in
   * the model's listing.
   */
  private static Object placeOf(BlockArgument variable) {
    if (variable.name() != null) {
      return variable;
    }
    int depth = variable.argNumber();
    for (Operation outer = variable.owner().parent().parentOp().parentOp();
        outer.isAttached();
        outer = outer.parentOp()) {
      depth +=
          RegionFlow.of(outer) instanceof RegionFlow.Counted loop ? loop.dimensions().size() : 0;
    }
    return Notation.Phrase.of("i%s", depth);
  }

  public List<Operation> region() {
    return mapping.values().region();
  }

  /** Returns the conditionals on data. */
  public List<Operation> subregions() {
    return bodies.stream().flatMap(body -> body.subregions().stream()).toList();
  }

  public StmtBody bodyOf(ScopStmt statement) {
    return bodies.get(statement.number());
  }

  @Override
  public Operation entry() {
    return region().get(0);
  }

  @Override
  public StructuredScop withSimplifiedScalars(WorkLimit steps) {
    ForwardOpTree forwarding = new ForwardOpTree(this, steps);
    List<ScopStmt> statements =
        forwarding.run(Lists.map(model.statements(), new Reductions(this)::mark));
    return new StructuredScop(
        model.with(statements, mapping.scalars().privatised()),
        loops,
        forwarding.bodies,
        mapping,
        hasParallelLoops);
  }

  @Override
  public Operation anchorOf(Origin origin) {
    Object source = mapping.origins().get(origin.id());
    return source instanceof BlockArgument variable
        ? variable.owner().parent().parentOp()
        : (Operation) source;
  }

  @Override
  public Operation anchorOf(ScopStmt statement) {
    return bodyOf(statement).anchor();
  }

  @Override
  public Object placeOf(Origin origin) {
    Object source = mapping.origins().get(origin.id());
    return source instanceof Operation op ? placeOf(op) : placeOf((BlockArgument) source);
  }

  @Override
  public Object placeOf(ScopStmt statement) {
    return Notation.Phrase.of("Stmt_%s", statement.number());
  }

  @Override
  public Value valueOf(Storage storage) {
    return storage instanceof Scalar scalar
        ? mapping.scalars().valueOf(scalar)
        : MemRefArray.namesakeOf(mapping.arrayOf((ScopArrayInfo) storage).memref());
  }

  @Override
  public @Nullable Value valueOf(Symbol.Parameter parameter) {
    Object source = mapping.parameters().sourceOf(parameter);
    if (source instanceof Parameters.Address address) {
      return MemRefArray.namesakeOf(address.memref());
    }
    return source instanceof Value value ? value : null;
  }

  @Override
  public boolean isPhi(Scalar scalar) {
    return mapping.scalars().isPhi(scalar);
  }

  @Override
  public String nameOf(ScopStmt statement, Notation notation) {
    return String.valueOf(statement.number());
  }

  @Override
  public String nameOf(Symbol.Parameter parameter, Notation notation) {
    return mapping.parameters().nameOf(parameter, notation);
  }

  @Override
  public List<Block> blocksOf(ScopStmt statement) {
    return List.of();
  }
}

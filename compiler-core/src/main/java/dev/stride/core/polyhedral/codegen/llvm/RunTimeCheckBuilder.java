package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.llvm.BasePointer;
import dev.stride.core.polyhedral.extract.llvm.Inspection;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.rewrite.OpBuilder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates the run-time check of a SCoP. The conditions on parameters come first. Only if they
 * hold are the rows of tables inspected, by the functions of {@link RuntimeFunctions}.
 */
final class RunTimeCheckBuilder {
  private final AstNodeBuilder codegen;
  private final InvariantValues invariants;
  private final OpBuilder builder;
  private final List<CheckObserver.Conjunct> conjuncts = new ArrayList<>();
  private Value passes;

  RunTimeCheckBuilder(AstNodeBuilder codegen) {
    this.codegen = codegen;
    this.invariants = codegen.invariants;
    this.builder = invariants.builder;
    this.passes = builder.ir.constant(IntegerAttribute.of(true));
  }

  /** Computes the check and branches on it. Nothing can be hoisted afterwards. */
  void emit(Block whenTrue, Block whenFalse) {
    Scop model = codegen.scop.model();
    ConjunctWords words = new ConjunctWords(codegen.scop);
    Constraint limits = model.check().withinLimits();
    require(words.ofLimits(limits, invariants.exprBuilder.emit(limits)));
    for (Assumption each : model.check().assumptions(model.space())) {
      require(words.of(each, invariants.exprBuilder.emit(each.condition())));
    }
    for (Inspection.Uniform each : codegen.scop.inspection().uniform()) {
      require(words.of(each, isUniform(each)));
    }
    for (List<Inspection.Extent> pair : codegen.scop.inspection().separated()) {
      require(words.of(pair.get(0), pair.get(1), areApart(pair.get(0), pair.get(1))));
    }
    codegen.plan.observer().observe(conjuncts, builder);
    builder.condBr(passes, whenTrue, whenFalse);
  }

  private void require(CheckObserver.Conjunct conjunct) {
    conjuncts.add(conjunct);
    Value condition = conjunct.holds();
    passes = Values.is(passes, 1) ? condition : builder.binary(BinaryOp.AND, 0, passes, condition);
  }

  private Value isUniform(Inspection.Uniform field) {
    List<Value> arguments = rowsOf(field.rows());
    arguments.add(invariants.parameter(field.expected()));
    if (field.minusField() >= 0) {
      arguments.add(integer(Polynomial.of(field.minusField() - field.rows().table().field())));
    }
    return codegen
        .plan
        .intrinsics()
        .call(
            RuntimeFunctions.uniform(field.expected().width(), field.minusField() >= 0),
            arguments,
            builder);
  }

  /** The first is sorted, so a plain array, which is one row, goes there. */
  private Value areApart(Inspection.Extent first, Inspection.Extent second) {
    List<Value> arguments = extentOf(second.rows() == null ? second : first);
    arguments.addAll(extentOf(second.rows() == null ? first : second));
    arguments.add(builder.ir.constant(IntegerAttribute.of(first == second)));
    return codegen.plan.intrinsics().call(RuntimeFunctions.DISJOINT, arguments, builder);
  }

  private List<Value> extentOf(Inspection.Extent extent) {
    List<Value> arguments;
    if (extent.rows() != null) {
      arguments = rowsOf(extent.rows());
    } else {
      Value slot =
          codegen.allocas.allocate(
              PointerType.DEFAULT, Long.BYTES, builder.ir.names().intern("polly.base"));
      builder.store(invariants.invariant(extent.base()), slot, Long.BYTES);
      arguments = new ArrayList<>(List.of(slot, integer(Polynomial.ZERO), count(Polynomial.of(1))));
    }
    arguments.add(integer(extent.start()));
    // An empty extent then counts as one byte, and a huge one as too large to be apart from
    // anything.
    arguments.add(
        integer(
            QuasiAffine.minMax(
                true,
                List.of(
                    Polynomial.of(1),
                    QuasiAffine.minMax(
                        false,
                        List.of(
                            extent.end().minus(extent.start()),
                            Polynomial.of(
                                BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE))))))));
    return arguments;
  }

  /** Returns the address of the first row's field, the stride, and the number of rows. */
  private List<Value> rowsOf(Inspection.Rows rows) {
    BasePointer.Table table = rows.table();
    return new ArrayList<>(
        List.of(
            invariants.addressOf(
                table.value(), rows.first().times(table.stride()).plus(table.field())),
            integer(Polynomial.of(table.stride())),
            count(rows.last().minus(rows.first()).plus(1))));
  }

  /** Once something has failed, the rows may not exist, so none is read. */
  private Value count(Polynomial rows) {
    return builder.select(passes, integer(rows), integer(Polynomial.ZERO));
  }

  private Value integer(Polynomial value) {
    return invariants.exprBuilder.emit(value, IntegerType.I64);
  }
}

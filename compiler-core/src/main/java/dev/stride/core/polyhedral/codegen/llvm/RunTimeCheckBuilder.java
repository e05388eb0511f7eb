package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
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
 * hold are the rows of tables inspected: first their lengths, and then their overlap.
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

  /**
   * Lets small sizes skip the rest of the check, unless that is observed. Call it before anything
   * is hoisted.
   */
  void testSize() {
    Constraint isWorthwhile = codegen.plan.isWorthwhile();
    if (isWorthwhile.equals(Constraint.of(true))) {
      return;
    }
    Value holds =
        codegen.plan.intrinsics().heuristic(invariants.exprBuilder.emit(isWorthwhile), builder);
    if (codegen.plan.observer() == CheckObserver.NONE) {
      Block rest = builder.newBlock("polly.check");
      builder.condBr(holds, rest, codegen.versioning.fallback);
      builder.startBlock(rest);
    } else {
      require(
          new ConjunctWords(codegen.scop).ofParameters("enough iterations", isWorthwhile, holds));
    }
  }

  /** Computes the check and branches on it. Nothing can be hoisted afterwards. */
  void emit(Block whenTrue, Block whenFalse) {
    Scop model = codegen.scop.model();
    ConjunctWords words = new ConjunctWords(codegen.scop);
    Constraint limits = model.check().withinLimits();
    require(words.ofParameters("64-bit counters", limits, invariants.exprBuilder.emit(limits)));
    for (Assumption each : model.check().assumptions(model.space())) {
      require(words.of(each, invariants.exprBuilder.emit(each.condition())));
    }
    List<Inspection.Uniform> fields = codegen.scop.inspection().uniform();
    if (!fields.isEmpty()) {
      Value differing = inspectLengths(fields);
      for (int index = 0; index < fields.size(); index++) {
        require(
            words.of(
                fields.get(index),
                builder.icmp(ICmpPredicate.NE, differing, integer(Polynomial.of(index)))));
      }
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

  /** Runs the loops over the rows, and returns the index of the field that differs, or -1. */
  private Value inspectLengths(List<Inspection.Uniform> fields) {
    Inspection inspection = codegen.scop.inspection();
    Value none = integer(Polynomial.of(-1));
    Block start = builder.newBlock("polly.lengths");
    Block done = builder.newBlock("polly.lengths_done");
    List<Value> outcomes = new ArrayList<>();
    List<Block> sources = new ArrayList<>();
    OpBuilder inside = codegen.builder;
    inside.startBlock(start);
    codegen.emit(
        inspection.lengthLoops(),
        instance -> {
          Inspection.Length length = inspection.lengths().get(instance.statement().number());
          Block next = inside.newBlock("polly.length_agrees");
          inside.condBr(agrees(length.field(), instance.at(length.row())), next, done);
          outcomes.add(integer(Polynomial.of(fields.indexOf(length.field()))));
          sources.add(inside.block());
          inside.startBlock(next);
        });
    inside.br(done);
    builder.condBr(passes, start, done);
    outcomes.addAll(List.of(none, none));
    sources.addAll(List.of(inside.block(), builder.block()));
    builder.startBlock(done);
    return builder.phi(IntegerType.I64, outcomes, sources);
  }

  private Value agrees(Inspection.Uniform field, Polynomial row) {
    Value expected = invariants.parameter(field.expected());
    Value length = loadField(field, row, field.table().field(), expected.type());
    if (field.minusField() >= 0) {
      length =
          codegen.builder.binary(
              BinaryOp.SUB, 0, length, loadField(field, row, field.minusField(), expected.type()));
    }
    return codegen.builder.icmp(ICmpPredicate.EQ, codegen.builder.freeze(length), expected);
  }

  private Value loadField(Inspection.Uniform field, Polynomial row, long offset, Type type) {
    OpBuilder inside = codegen.builder;
    Value bytes =
        codegen.exprBuilder.emit(row.times(field.table().stride()).plus(offset), IntegerType.I64);
    Value address =
        inside.gep(invariants.invariant(field.table().value()), IntegerType.I8, bytes, 0);
    return field.minusField() < 0
        ? inside.load(address, type, 1)
        : inside.create(CastOp.PTRTOINT, type, inside.load(address, PointerType.DEFAULT, 1));
  }

  /** The first is sorted, so a plain array, which is one row, goes there. */
  private Value areApart(Inspection.Extent first, Inspection.Extent second) {
    List<Value> arguments = extentOf(second.rows() == null ? second : first);
    arguments.addAll(extentOf(second.rows() == null ? first : second));
    arguments.add(builder.ir.constant(IntegerAttribute.of(first.equals(second))));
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

package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Generates a {@link MicroKernel}: it packs what is missing, and runs the steps on vectors in
 * registers.
 */
final class MicroKernelGenerator {
  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final MicroKernel kernel;
  private final MicroKernel.Shape shape;
  private final KernelBody body;
  private final VectorBuilder vectors;

  MicroKernelGenerator(AstNodeBuilder codegen, MicroKernel kernel) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.kernel = kernel;
    this.shape = kernel.shape();
    this.body = codegen.scratch.bodyOf(kernel);
    this.vectors = new VectorBuilder(builder, codegen.plan.intrinsics(), shape.lanes());
  }

  void emit() {
    codegen.either(kernel.condition(), this::emitTile, List::of);
  }

  private List<Value> emitTile() {
    builder.continueIn(builder.newBlock("polly.kernel"));
    Map<Value, Value> invariants = new HashMap<>();
    put(
        invariants,
        body.invariants,
        Lists.map(body.compute(body.invariants, codegen), vectors::splat));
    KernelOperands rows = new KernelOperands(codegen, kernel, body, 0);
    KernelOperands columns = new KernelOperands(codegen, kernel, body, 1);
    rows.prepare();
    columns.prepare();
    KernelAccumulators accumulators = new KernelAccumulators(codegen, kernel, body, vectors);
    accumulators.store(emitSteps(accumulators.load(), invariants, rows, columns));
    return List.of();
  }

  private static void put(Map<Value, Value> map, Collection<Value> keys, List<Value> values) {
    Iterator<Value> next = values.iterator();
    keys.forEach(key -> map.put(key, next.next()));
  }

  /** The accumulators are in the order of rows, of vectors in a row, and of the statement's own. */
  private List<Value> emitSteps(
      List<Value> initial,
      Map<Value, Value> operands,
      KernelOperands rows,
      KernelOperands columns) {
    Value first = codegen.exprBuilder.emit(kernel.steps().first(), IntegerType.I64);
    Value last = codegen.exprBuilder.emit(kernel.steps().last(), IntegerType.I64);
    Block preheader = builder.block();
    Block header = builder.newBlock("polly.kernel_step");
    builder.continueIn(header);
    OpResult step =
        builder.named(
            builder.phi(IntegerType.I64, List.of(first), List.of(preheader)), "polly.step");
    List<Value> phis =
        Lists.map(initial, value -> builder.phi(value.type(), List.of(value), List.of(preheader)));
    codegen.enter(kernel.depth() + 2, kernel.steps().first(), kernel.steps().last(), step);
    List<Value> next = emitStep(phis, step, operands, rows, columns);
    for (int index = 0; index < phis.size(); index++) {
      Phis.addIncoming(((OpResult) phis.get(index)).owner(), next.get(index), builder.block());
    }
    Phis.addIncoming(
        step.owner(),
        builder.binary(BinaryOp.ADD, Flags.NSW, step, builder.ir.integer(IntegerType.I64, 1)),
        builder.block());
    Block exit = builder.newBlock("polly.kernel_exit");
    builder.condBr(builder.icmp(ICmpPredicate.SLT, step, last), header, exit);
    builder.startBlock(exit);
    return next;
  }

  private List<Value> emitStep(
      List<Value> current,
      Value step,
      Map<Value, Value> operands,
      KernelOperands rows,
      KernelOperands columns) {
    List<List<Value>> ofColumns =
        Lists.tabulate(
            shape.vectors(), vector -> columns.read(step, vector * shape.lanes(), vectors::typeOf));
    List<Value> next = new ArrayList<>();
    for (int row = 0; row < shape.rows(); row++) {
      put(
          operands,
          body.rowOperands,
          Lists.map(rows.read(step, row, type -> type), vectors::splat));
      for (List<Value> ofColumn : ofColumns) {
        put(operands, body.columnOperands, ofColumn);
        next.addAll(
            body.update(
                current.subList(next.size(), next.size() + body.accumulators.size()),
                operands,
                vectors));
      }
    }
    return next;
  }
}

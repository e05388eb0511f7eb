package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Provides the operands of a kernel's rows or of its columns. A lane that does not exist repeats
 * the nearest that does, so nothing is read that the original would not read.
 *
 * <p>Packing is lazy. A panel's header has its tag and the steps that it holds, and a tile copies
 * only those that it misses. So a panel can grow with a triangular nest, and hold what the nest has
 * computed.
 */
final class KernelOperands {
  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final MicroKernel kernel;
  private final KernelBody body;
  private final int level;
  private final int width;
  private final MicroKernel.Range lanes;
  private final List<Value> operands;

  /** The panel of each operand, at the place that step 0 would have. */
  private final List<Value> panels = new ArrayList<>();

  /** The level is 0 for the rows, and 1 for the columns. */
  KernelOperands(AstNodeBuilder codegen, MicroKernel kernel, KernelBody body, int level) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.kernel = kernel;
    this.body = body;
    this.level = level;
    this.width = level == 0 ? kernel.shape().rows() : kernel.shape().columns();
    this.lanes = level == 0 ? kernel.rows() : kernel.columns();
    this.operands = List.copyOf(level == 0 ? body.rowOperands : body.columnOperands);
  }

  /**
   * Returns the operands of a lane at the current step, in types that may span the lanes after it.
   */
  List<Value> read(Value step, int lane, UnaryOperator<Type> types) {
    if (kernel.packing() == null) {
      return compute(lane, true);
    }
    return Lists.tabulate(
        operands.size(),
        index ->
            builder.load(addressOf(index, step, lane), types.apply(operands.get(index).type()), 1));
  }

  private Value addressOf(int operand, Value step, int lane) {
    Value index =
        builder.binary(
            BinaryOp.ADD, 0, builder.binary(BinaryOp.MUL, 0, step, integer(width)), integer(lane));
    return builder.gep(panels.get(operand), operands.get(operand).type(), index, 0);
  }

  private List<Value> compute(int lane, boolean isClamped) {

    codegen.enter(
        kernel.depth() + level,
        Polynomial.ZERO,
        Polynomial.of(width - 1),
        isClamped ? emit(lanes.nearest(lane)) : integer(lane));
    return body.compute(operands, codegen);
  }

  /** Makes the panels hold all steps of the tile. */
  void prepare() {
    MicroKernel.Packing packing = kernel.packing();
    if (packing == null) {
      return;
    }
    for (int index = 0; index < operands.size(); index++) {
      panels.add(
          builder.gep(
              codegen.scratch.panelOf(kernel, level, index),
              operands.get(index).type(),
              emit(packing.firstStep().times(-width)),
              0));
    }
    Value header = codegen.scratch.headerOf(kernel, level);
    Value isSame = builder.ir.constant(IntegerAttribute.of(true));
    List<Polynomial> tag = new ArrayList<>((level == 0 ? packing.rows() : packing.columns()).tag());
    tag.addAll(List.of(lanes.first(), lanes.last()));
    for (int field = 0; field < tag.size(); field++) {
      Value wanted = emit(tag.get(field));
      isSame =
          builder.binary(
              BinaryOp.AND,
              0,
              isSame,
              builder.icmp(ICmpPredicate.EQ, exchange(header, field, wanted), wanted));
    }
    Value first = emit(kernel.steps().first());
    Value end = emit(kernel.steps().last().plus(1));
    Value heldFirst = exchange(header, tag.size(), first);
    Value heldEnd = exchange(header, tag.size() + 1, end);
    pack(first, end, builder.select(isSame, heldFirst, heldEnd), heldEnd);
  }

  /** Returns the length of a header in words. One that is all zeros holds no step. */
  static int headerWords(MicroKernel.Panels panels) {
    return panels.tag().size() + 4;
  }

  private Value exchange(Value header, int field, Value value) {
    Value address =
        builder.gep(header, IntegerType.I64, integer(field), Flags.INBOUNDS | Flags.NUSW);
    Value old = builder.load(address, IntegerType.I64, Long.BYTES);
    builder.store(value, address, Long.BYTES);
    return old;
  }

  /** Copies the steps from {@code first} up to {@code end}, but jumps over those that are held. */
  private void pack(Value first, Value end, Value heldFirst, Value heldEnd) {
    Block preheader = builder.block();
    Block header = builder.newBlock("polly.pack");
    Block copy = builder.newBlock("polly.pack_step");
    Block exit = builder.newBlock("polly.packed");
    builder.continueIn(header);
    OpResult next = builder.phi(IntegerType.I64, List.of(first), List.of(preheader));
    Value step =
        builder.select(
            builder.icmp(ICmpPredicate.SGE, next, heldFirst),
            builder.minMax(true, true, next, heldEnd),
            next);
    builder.condBr(builder.icmp(ICmpPredicate.SLT, step, end), copy, exit);
    builder.startBlock(copy);
    codegen.enter(kernel.depth() + 2, kernel.steps().first(), kernel.steps().last(), step);
    Constraint isWhole = lanes.covers(width);
    codegen.either(
        body.contiguousLoads(level).isEmpty() ? Constraint.of(false) : isWhole,
        () -> copyStep(step, false),
        () -> copyStep(step, true));
    Phis.addIncoming(
        next.owner(), builder.binary(BinaryOp.ADD, Flags.NSW, step, integer(1)), builder.block());
    builder.br(header);
    builder.startBlock(exit);
  }

  /** All loads come before the stores, so that LLVM can merge both into vectors. */
  private List<Value> copyStep(Value step, boolean isClamped) {
    List<List<Value>> values = Lists.tabulate(width, lane -> compute(lane, isClamped));
    for (int operand = 0; operand < operands.size(); operand++) {
      for (int lane = 0; lane < width; lane++) {
        builder.store(values.get(lane).get(operand), addressOf(operand, step, lane), 1);
      }
    }
    codegen.fix(kernel.depth() + level, 0);
    for (MemoryAccess load : isClamped ? List.<MemoryAccess>of() : body.contiguousLoads(level)) {
      codegen
          .plan
          .intrinsics()
          .prefetchAfter(
              codegen.addressOf(codegen.scop.mapping().operandOf(load), kernel.instance()),
              load.length().constant().longValue() * width,
              builder);
    }
    return List.of();
  }

  private Value emit(Polynomial number) {
    return codegen.exprBuilder.emit(number, IntegerType.I64);
  }

  private Value integer(long number) {
    return builder.ir.integer(IntegerType.I64, number);
  }
}

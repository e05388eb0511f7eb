package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.AccessProperties;
import dev.stride.core.dialect.llvm.instruction.AtomicOrdering;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.semantics.AtomicBinOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.rewrite.OpBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Outlines a loop into a function that {@code GOMP_parallel} runs on each thread, like Polly's
 * {@code ParallelLoopGeneratorGOMP}. The threads take chunks of iterations from a shared counter. A
 * loop that is too small for threads calls the function directly.
 */
final class ParallelLoopGenerator {
  private static final int CHUNKS_PER_THREAD = 8;

  /** The context starts with two shared counters: of the iterations, and of the threads. */
  private static final int NEXT_ITERATION = 0;

  private static final int NEXT_THREAD = 8;
  private static final int FIRST_VALUE = 16;

  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final Ast.Threads threads;

  ParallelLoopGenerator(AstNodeBuilder codegen, Ast.Threads threads) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.threads = threads;
  }

  /** Generates the iterations of a chunk that is not empty, and goes on to a block. */
  @FunctionalInterface
  interface Chunk {
    void emit(Value first, Value last, Block exit);
  }

  /** Runs a range that is not empty, and leaves the builder after it. */
  void emit(Value first, Value last, Chunk chunk) {
    Value count =
        builder.binary(BinaryOp.ADD, 0, builder.binary(BinaryOp.SUB, 0, last, first), integer(1));
    Value wanted =
        builder.select(
            codegen
                .plan
                .intrinsics()
                .heuristic(codegen.exprBuilder.emit(threads.isWorthwhile()), builder),
            codegen.threadCount(),
            integer(1));
    Value team = builder.minMax(false, true, wanted, count);
    Value share =
        builder.binary(
            BinaryOp.UDIV,
            0,
            count,
            builder.binary(BinaryOp.MUL, 0, team, integer(CHUNKS_PER_THREAD)));
    Value size = builder.minMax(true, true, share, integer(1));
    Block caller = builder.block();
    Operation function =
        codegen.plan.intrinsics().createSubFunction(caller.parent().parentOp(), builder.ir);
    Block entry = function.body().entry();
    emitWorker(entry, caller, last, size, chunk);
    builder.atEnd(caller);
    Value context = passValues(function);
    builder.store(first, field(context, NEXT_ITERATION), Long.BYTES);
    builder.store(integer(0), field(context, NEXT_THREAD), Long.BYTES);
    Constant callee = FunctionHeader.of(function).address();
    codegen.either(
        builder.icmp(ICmpPredicate.SGT, team, integer(1)),
        () -> {
          codegen
              .plan
              .intrinsics()
              .callLibrary(
                  "GOMP_parallel",
                  KeywordType.VOID,
                  List.of(
                      callee,
                      context,
                      builder.intCast(team, IntegerType.I32, true),
                      builder.ir.integer(IntegerType.I32, 0)),
                  builder);
          return List.of();
        },
        () -> {
          codegen.plan.intrinsics().call(callee, KeywordType.VOID, List.of(context), builder);
          return List.of();
        });
  }

  private void emitWorker(Block entry, Block caller, Value last, Value size, Chunk chunk) {
    Value context = entry.arguments().get(0);
    Block next = builder.newBlock("polly.par.checkNext");
    Block bounds = builder.newBlock("polly.par.loadIVBounds");
    Block exit = builder.newBlock("polly.par.exit");
    builder.atEnd(entry).continueIn(builder.newBlock("polly.par.setup"));
    codegen.allocas.onThread(
        entry,
        caller,
        threads.privates(),
        () ->
            codegen.scratch.onThread(
                () -> fetchAndAdd(field(context, NEXT_THREAD), integer(1)),
                () -> {
                  builder.continueIn(next);
                  Value from = fetchAndAdd(field(context, NEXT_ITERATION), size);
                  builder.condBr(builder.icmp(ICmpPredicate.SLE, from, last), bounds, exit);
                  builder.startBlock(bounds);
                  Value end =
                      builder.binary(
                          BinaryOp.ADD, 0, from, builder.binary(BinaryOp.SUB, 0, size, integer(1)));
                  chunk.emit(from, builder.minMax(false, true, end, last), next);
                }));
    builder.startBlock(exit);
    builder.create(new Operation(builder.ir, ExitOp.RETURN));
  }

  private Value fetchAndAdd(Value address, Value amount) {
    AccessProperties access = new AccessProperties(Long.BYTES, AtomicOrdering.MONOTONIC, "");
    return builder
        .create(
            new Operation(builder.ir, AtomicRMWOp.KIND)
                .setProperties(new AtomicRMWOp.Update(AtomicBinOp.ADD, access))
                .setOperands(address, amount)
                .addResult(builder.ir, IntegerType.I64))
        .result();
  }

  /**
   * Makes the function load what it uses of its caller from a context, and returns that, filled.
   */
  private Value passValues(Operation function) {
    Map<Value, List<OpOperand>> inputs = new LinkedHashMap<>();
    function
        .body()
        .forEachOperation(
            op -> {
              // A location would belong to the caller's subprogram.
              op.setLoc(null);
              op.opOperands().stream()
                  .filter(use -> isInput(use, function))
                  .forEach(
                      use ->
                          inputs.computeIfAbsent(use.value(), key -> new ArrayList<>()).add(use));
            });
    DataLayout layout = codegen.scop.region().context().layout();
    long offset = FIRST_VALUE;
    long bytes =
        offset + inputs.keySet().stream().mapToLong(value -> layout.storeSize(value.type())).sum();
    Value context =
        codegen.allocas.allocate(
            new ArrayType(bytes, IntegerType.I8),
            Long.BYTES,
            builder.ir.names().intern("polly.par.userContext"));
    Block caller = builder.block();
    Block entry = function.body().entry();
    for (Map.Entry<Value, List<OpOperand>> input : inputs.entrySet()) {
      Value value = input.getKey();
      builder.atEnd(caller).store(value, field(context, offset), 1);
      builder.before(requireNonNull(entry.front())).at(null);
      Value loaded = builder.load(field(entry.arguments().get(0), offset), value.type(), 1);
      input.getValue().forEach(use -> use.set(loaded));
      offset += layout.storeSize(value.type());
    }
    builder.atEnd(caller);
    return context;
  }

  /**
   * The address of a global is passed too, since that of a thread-local one differs between
   * threads.
   */
  private static boolean isInput(OpOperand use, Operation function) {
    Value value = use.value();
    if (value instanceof LocalValue local) {
      return local.parentBlock().parent() != function.body();
    }
    return (GlobalSymbol.of(value) != null || value.constantValue() instanceof ConstantExpr)
        && !(use.owner().kind() == CallOp.CALL && use.operandNumber() == 0);
  }

  private Value field(Value context, long offset) {
    return builder.gep(context, IntegerType.I8, integer(offset), Flags.INBOUNDS | Flags.NUSW);
  }

  private Value integer(long number) {
    return builder.ir.integer(IntegerType.I64, number);
  }
}

package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.codegen.AstExprBuilder;
import dev.stride.core.polyhedral.extract.llvm.BasePointer;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Generates the new version of one SCoP from its AST, from {@code polly.start} to {@code
 * polly.exiting}, like Polly's {@code IslNodeBuilder}.
 */
final class AstNodeBuilder {
  final CodeGeneration.Plan plan;
  final ExtractedScop scop;
  final RegionVersioning versioning;
  final InvariantValues invariants;
  final OpBuilder builder;
  final ScalarAllocas allocas;
  final AstExprBuilder exprBuilder;
  final ScopAnnotator annotator;
  final ScratchMemory scratch;
  final DeferredCalls deferred = new DeferredCalls(this);
  final PromotedElements promoted = new PromotedElements(this);
  private final PolynomialBounds bounds;
  private final Map<Value, Value> escapes;
  private final Map<Variable, Value> counters = new HashMap<>();
  private Value threadCount;
  private Consumer<Ast.User> instances = this::emitInstance;

  /** Creates a builder that will add the SCoP's escaping values to {@code escapes}. */
  AstNodeBuilder(
      CodeGeneration.Plan plan,
      RegionVersioning versioning,
      Map<Value, Value> escapes,
      Rewriter rewriter) {
    this.plan = plan;
    this.scop = plan.scop();
    this.versioning = versioning;
    this.escapes = escapes;
    this.invariants = new InvariantValues(this, escapes, rewriter);
    this.builder = OpBuilder.llvm(rewriter).atEnd(versioning.split);
    this.annotator = new ScopAnnotator(builder, plan.annotates() ? plan.intrinsics() : null);
    this.bounds = scop.model().bounds();
    this.exprBuilder = new AstExprBuilder(builder, bounds, this::valueOf, null);
    this.allocas = new ScalarAllocas(this, rewriter);
    this.threadCount = builder.ir.integer(IntegerType.I64, 1);
    this.scratch = new ScratchMemory(this);
  }

  private Value valueOf(Variable symbol) {
    return symbol instanceof Symbol.Parameter parameter
        ? invariants.parameter(parameter)
        : requireNonNull(counters.get(symbol));
  }

  void emit() {
    RunTimeCheckBuilder check = new RunTimeCheckBuilder(this);
    check.testSize();
    Block start = builder.newBlock("polly.start");
    builder.startBlock(start);
    if (plan.hasThreads()) {
      threadCount =
          builder.intCast(
              plan.intrinsics()
                  .callLibrary("omp_get_max_threads", IntegerType.I32, List.of(), builder)
                  .result(),
              IntegerType.I64,
              true);
    }
    scratch.allocate(threadCount, versioning.fallback);
    allocas.saveStack();
    annotator.buildAliasScopes(scop.model().arrays(), scop.mapping());
    for (Operation phi : Phis.of(scop.region().entry())) {
      if (scop.scalars().isCopied(phi)) {
        ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.PHI, phi.result());
        allocas.store(slot, Map.of(), versioning.enteringValue(phi));
      }
    }
    plan.loops().forEach(this::emit);
    builder.continueIn(builder.newBlock("polly.exiting"));
    scop.scalars()
        .finalValues()
        .forEach(
            (original, last) ->
                escapes.put(
                    original,
                    versioning.join(
                        original,
                        valueOf(last, original.type(), UnaryOperator.identity()),
                        builder.block())));
    Block exiting = builder.block();
    check.emit(start, versioning.fallback);
    builder.atEnd(exiting);
    for (ScalarSlot slot : scop.scalars().escapes()) {
      LocalValue original = versioning.originalOf(slot);
      Value last =
          builder.named(allocas.load(slot, Map.of()), "", original.name(), ".final_reload");
      escapes.put(original, versioning.join(original, last, builder.block()));
    }
    allocas.restoreStack();
    scratch.free();
    redeclareScopes();
    builder.br(versioning.merge);
  }

  /**
   * Repeats the SCoP's alias scope declarations, since later accesses may name those scopes.
   * Without them, what holds for one run of the SCoP would be taken to hold across runs.
   */
  private void redeclareScopes() {
    Set<List<Value>> declared = new HashSet<>();
    for (Block block : scop.region().blocks()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        if (Calls.isCallTo(op, IntrinsicCalls.SCOPE_DECLARATION)
            && declared.add(List.copyOf(op.operands()))) {
          builder.clone(op, op.operands());
        }
      }
    }
  }

  /** Sets the value that a counter has in the code generated from here on, and its range. */
  void enter(int depth, Polynomial first, Polynomial last, Value counter) {
    counters.put(new Symbol.Counter(depth), counter);
    bounds.enter(depth, first, last);
  }

  void fix(int depth, int value) {
    enter(
        depth,
        Polynomial.of(value),
        Polynomial.of(value),
        builder.ir.integer(IntegerType.I64, value));
  }

  /** Returns how many threads a parallel loop may have. */
  Value threadCount() {
    return threadCount;
  }

  /** Generates one of two pieces of code, or both and a test, and returns their merged results. */
  List<Value> either(
      Constraint condition, Supplier<List<Value>> whenTrue, Supplier<List<Value>> whenFalse) {
    if (condition instanceof Constraint.Junction junction && junction.parts().isEmpty()) {
      return (junction.all() ? whenTrue : whenFalse).get();
    }
    return either(exprBuilder.emit(condition), whenTrue, whenFalse);
  }

  List<Value> either(
      Value condition, Supplier<List<Value>> whenTrue, Supplier<List<Value>> whenFalse) {
    Block then = builder.newBlock("polly.then");
    Block otherwise = builder.newBlock("polly.else");
    Block merge = builder.newBlock("polly.merge");
    builder.condBr(condition, then, otherwise);
    builder.startBlock(then);
    List<Value> first = whenTrue.get();
    Block firstEnd = builder.br(merge).block();
    builder.startBlock(otherwise);
    List<Value> second = whenFalse.get();
    List<Block> ends = List.of(firstEnd, builder.block());
    builder.continueIn(merge);
    return Lists.tabulate(
        first.size(),
        index ->
            builder.phi(
                first.get(index).type(), List.of(first.get(index), second.get(index)), ends));
  }

  void emit(Ast node) {
    if (node instanceof Ast.For loop) {
      new LoopGenerator(this, loop, () -> loop.body().forEach(this::emit)).emit();
    } else if (node instanceof Ast.If guard) {
      emitGuard(guard);
    } else if (node instanceof MicroKernel kernel) {
      new MicroKernelGenerator(this, kernel).emit();
    } else {
      instances.accept((Ast.User) node);
    }
  }

  /** Generates loops whose instances are not the SCoP's statements. */
  void emit(List<Ast> nodes, Consumer<Ast.User> instance) {
    instances = instance;
    nodes.forEach(this::emit);
    instances = this::emitInstance;
  }

  private void emitGuard(Ast.If guard) {
    builder.continueIn(builder.newBlock("polly.cond"));
    either(
        exprBuilder.emit(guard.condition()),
        () -> emitAll(guard.body()),
        () -> emitAll(guard.otherwise()));
  }

  private List<Value> emitAll(List<Ast> nodes) {
    nodes.forEach(this::emit);
    return List.of();
  }

  private void emitInstance(Ast.User instance) {
    StmtBody body = scop.mapping().bodyOf(instance.statement());
    if (body.subregion() != null) {
      new RegionGenerator(this, instance, body.subregion()).emit();
      return;
    }
    Block block = body.entry();
    builder.continueIn(builder.newBlock("polly.stmt.", block.name(), ""));
    BlockGenerator blockGen = new BlockGenerator(this, instance);
    IRMapping bbMap = new IRMapping();
    blockGen.loadScalars(bbMap);
    body.blocks().forEach(each -> blockGen.copyBlockBody(each, bbMap));
    for (Map.Entry<ScalarSlot, Map<Block, Value>> write :
        scop.usesOf(instance.statement()).writes().entrySet()) {
      LocalValue own = write.getKey().value();
      Value incoming = write.getValue().get(body.last());
      blockGen.store(
          write.getKey(),
          incoming == null
              ? blockGen.valueOf(own, own.parentBlock(), bbMap)
              : blockGen.valueOf(incoming, body.last(), bbMap));
    }
  }

  /** Computes an address from the model, since the original counters may be narrow or gone. */
  Value addressOf(MemoryOperand access, Ast.User instance) {
    Value base = baseOf(access.base(), instance.at(access.row()));
    Polynomial offset = instance.at(access.address().polynomial());
    if (offset.isZero()) {
      return base;
    }
    Type element =
        Accesses.isLoadOrStore(access.op()) ? Accesses.type(access.op()) : IntegerType.I8;
    BigInteger size = BigInteger.valueOf(scop.region().context().layout().allocSize(element));
    boolean isMultiple = size.signum() > 0 && offset.content().mod(size).signum() == 0;
    Value index = exprBuilder.emit(isMultiple ? offset.dividedBy(size) : offset, IntegerType.I64);
    int flags = access.address().isInBounds() ? Flags.INBOUNDS | Flags.NUSW : 0;
    return builder.gep(base, isMultiple ? element : IntegerType.I8, index, flags);
  }

  /** A row's pointer is loaded again for each access. Its alias scope lets LLVM hoist that. */
  private Value baseOf(BasePointer base, Polynomial row) {
    Value first = invariants.invariant(base.value());
    if (base instanceof BasePointer.Pair pair) {
      return builder.select(
          exprBuilder.emit(Constraint.test(row, Constraint.Sign.ZERO)),
          first,
          invariants.invariant(pair.other()));
    }
    if (!(base instanceof BasePointer.Table table)) {
      return first;
    }
    Value field =
        builder.gep(
            first,
            IntegerType.I8,
            exprBuilder.emit(row.times(table.stride()).plus(table.field()), IntegerType.I64),
            0);
    OpResult pointer = builder.load(field, PointerType.DEFAULT, 1);
    annotator.annotate(pointer.owner(), new BasePointer.Fixed(table.value()));
    return builder.named(pointer, "polly.row");
  }

  /** Computes a closed form, with its counters replaced by those of the generated loops. */
  Value valueOf(AffineValue form, Type type, UnaryOperator<Polynomial> counters) {
    Polynomial number = counters.apply(form.polynomial());
    return form.base() == null
        ? exprBuilder.emit(number, (IntegerType) type)
        : builder.gep(
            invariants.invariant(form.base()),
            IntegerType.I8,
            exprBuilder.emit(number, IntegerType.I64),
            0);
  }
}

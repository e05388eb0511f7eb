package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the new version of one region, from {@code polly.start} to {@code polly.exiting}. */
final class AstNodeBuilder {
  final CodeGeneration.Plan plan;
  final ExtractedScop scop;
  final RegionVersioning versions;
  final InvariantValues surrounding;
  final OpBuilder writer;
  final ScalarAllocas slots;
  final AstExprBuilder numbers;
  final ScopAnnotator marks;
  final PromotedElements held = new PromotedElements(this);
  private final PolynomialBounds magnitudes;
  private final Map<Value, Value> merged;
  private final Map<Variable, Value> counters = new HashMap<>();

  /** It adds the region's escaping values to {@code merged}. */
  AstNodeBuilder(
      CodeGeneration.Plan plan,
      RegionVersioning versions,
      Map<Value, Value> merged,
      Rewriter rewriter) {
    this.plan = plan;
    this.scop = plan.scop();
    this.versions = versions;
    this.merged = merged;
    this.surrounding = new InvariantValues(scop.outline(), versions, merged, rewriter);
    this.writer = OpBuilder.llvm(rewriter).atEnd(versions.split);
    this.marks = new ScopAnnotator(writer, plan.annotates() ? plan.intrinsics() : null);
    this.magnitudes = scop.model().magnitudes();
    this.numbers = new AstExprBuilder(writer, magnitudes, this::valueOf);
    this.slots = new ScalarAllocas(this, rewriter);
  }

  private Value valueOf(Variable symbol) {
    return symbol instanceof Symbol.Parameter parameter
        ? surrounding.number(parameter)
        : requireNonNull(counters.get(symbol));
  }

  void emit() {
    Block start = writer.newBlock("polly.start");
    writer.startBlock(start);
    slots.saveStack();
    marks.openScopes(scop.model().arrays(), scop.mapping());
    for (Operation phi : Phis.of(scop.span().entry())) {
      if (scop.scalars().isCopied(phi)) {
        ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.PHI, phi.result());
        slots.store(slot, Map.of(), versions.enteringValue(phi));
      }
    }
    plan.loops().forEach(this::emit);
    writer.continueIn(writer.newBlock("polly.exiting"));
    surrounding.branchOn(scop.model().check().condition(), start, versions.fallback);
    for (ScalarSlot slot : scop.scalars().escapes()) {
      LocalValue original = versions.originalOf(slot);
      Value last = writer.named(slots.load(slot, Map.of()), "", original.name(), ".final_reload");
      merged.put(original, versions.join(original, last, writer.block()));
    }
    slots.restoreStack();
    redeclareScopes();
    writer.br(versions.merge);
  }

  /**
   * Accesses after the region may name an alias scope that is declared in it. Without the
   * declaration, what they promise for one run of the region would be taken to hold across runs.
   */
  private void redeclareScopes() {
    Set<List<Value>> declared = new HashSet<>();
    for (Block block : scop.span().blocks()) {
      for (Operation op = block.first(); op != null; op = op.next()) {
        if (Calls.isCallTo(op, IntrinsicCalls.SCOPE_DECLARATION)
            && declared.add(List.copyOf(op.operands()))) {
          writer.clone(op, op.operands());
        }
      }
    }
  }

  /** From here on, the counter of a loop has this value. */
  void enter(Ast.For loop, Value counter) {
    counters.put(new Symbol.Counter(loop.depth()), counter);
    magnitudes.enter(loop.depth(), loop.first(), loop.last());
  }

  void emit(Ast node) {
    if (node instanceof Ast.For loop) {
      new LoopGenerator(this, loop).emit();
    } else if (node instanceof Ast.If guard) {
      emitGuard(guard);
    } else {
      emitInstance((Ast.Run) node);
    }
  }

  private void emitGuard(Ast.If guard) {
    Block then = writer.newBlock("polly.then");
    Block otherwise = writer.newBlock("polly.else");
    Block merge = writer.newBlock("polly.merge");
    writer.continueIn(writer.newBlock("polly.cond"));
    writer.condBr(numbers.emit(guard.condition()), then, otherwise);
    writer.startBlock(then);
    guard.body().forEach(this::emit);
    writer.br(merge);
    writer.startBlock(otherwise);
    guard.otherwise().forEach(this::emit);
    writer.continueIn(merge);
  }

  private void emitInstance(Ast.Run run) {
    StmtBody passage = scop.mapping().bodyOf(run.statement());
    if (passage.subregion() != null) {
      new RegionGenerator(this, run, passage.subregion()).emit();
      return;
    }
    Block block = passage.entry();
    writer.continueIn(writer.newBlock("polly.stmt.", block.name(), ""));
    BlockGenerator instance = new BlockGenerator(this, run);
    IRMapping visible = new IRMapping();
    instance.reload(visible);
    instance.copyBody(block, visible);
    for (Map.Entry<ScalarSlot, Map<Block, Value>> write :
        scop.trafficOf(run.statement()).writes().entrySet()) {
      Value original = write.getValue().getOrDefault(block, write.getKey().value());
      instance.store(write.getKey(), instance.valueOf(original, block, visible));
    }
  }

  /** From the model and not from the old instructions, whose counters may be narrow or gone. */
  Value addressOf(MemoryOperand touch, Polynomial offset) {
    Value base = surrounding.invariant(touch.base());
    if (offset.equals(Polynomial.of(0))) {
      return base;
    }
    Type element = Accesses.isLoadOrStore(touch.op()) ? Accesses.type(touch.op()) : IntegerType.I8;
    BigInteger size = BigInteger.valueOf(scop.span().flow().layout().allocationSize(element));
    boolean isWhole = size.signum() > 0 && offset.content().mod(size).signum() == 0;
    Value index = numbers.emit(isWhole ? offset.dividedBy(size) : offset, IntegerType.I64);
    int flags = touch.address().isInBounds() ? Flags.INBOUNDS | Flags.NUSW : 0;
    return writer.gep(base, isWhole ? element : IntegerType.I8, index, flags);
  }
}

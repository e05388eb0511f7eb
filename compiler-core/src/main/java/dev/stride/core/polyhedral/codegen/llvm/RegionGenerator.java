package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.ScalarFlow;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Copies a non-affine subregion with its control flow, like Polly's {@code RegionGenerator}. A
 * block before the copy loads its scalars, and a block after it stores them.
 */
final class RegionGenerator {
  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final BlockGenerator blockGen;
  private final ScopRegion subregion;
  private final ScalarFlow.SlotUses uses;
  private final IRMapping entryMap = new IRMapping();
  private final Map<Block, IRMapping> bbMaps = new HashMap<>();

  RegionGenerator(AstNodeBuilder codegen, Ast.User instance, ScopRegion subregion) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.blockGen = new BlockGenerator(codegen, instance);
    this.subregion = subregion;
    this.uses = codegen.scop.usesOf(instance.statement());
  }

  void emit() {
    Block start = builder.newBlock("polly.stmt.", subregion.entry().name(), ".entry");
    builder.continueIn(start);
    blockGen.loadScalars(entryMap);
    for (Block block : subregion.blocks()) {
      entryMap.map(block, builder.newBlock("polly.stmt.", block.name(), ""));
    }
    builder.br(entryMap.lookupOrDefault(subregion.entry()));
    boolean endsScop = subregion.exit() == codegen.scop.region().exit();
    boolean isWholeScop = endsScop && subregion.entry() == codegen.scop.region().entry();
    String suffix =
        (endsScop && codegen.versioning.hasNewExitingBlock()) ? RegionVersioning.EXITING : "";
    suffix += isWholeScop ? "" : ".exit";
    Block join = builder.newBlock("polly.stmt.", subregion.exit().name(), suffix);
    for (Block block : subregion.blocks()) {
      copyBlock(block, start, join);
    }
    builder.startBlock(join);
    Map<ScalarSlot, Value> exitPhis = joinPhiOperands();
    if (isWholeScop) {
      builder.continueIn(builder.newBlock("polly.stmt." + RegionVersioning.MERGE + ".exit"));
    }
    store(exitPhis);
  }

  private IRMapping bbMapOf(Block block) {
    return requireNonNull(bbMaps.get(block));
  }

  private void copyBlock(Block block, Block start, Block join) {
    boolean isEntry = block == subregion.entry();
    IRMapping bbMap = new IRMapping(isEntry ? entryMap : bbMapOf(subregion.dominatorOf(block)));
    bbMaps.put(block, bbMap);
    builder.startBlock(entryMap.lookupOrDefault(block));
    for (Operation phi : Phis.of(block)) {
      if (codegen.scop.scalars().isCopied(phi)) {
        OpResult result = phi.result();
        OpResult copy =
            isEntry
                ? builder.phi(
                    result.type(),
                    List.of(requireNonNull(entryMap.lookupOrNull(result))),
                    List.of(start))
                : join(result.type(), sourcesOf(phi), source -> Phis.incomingValue(phi, source));
        bbMap.map(result, builder.named(copy, "polly.", result.name(), ""));
      }
    }
    blockGen.copyBlockBody(block, bbMap);
    prepareOperands(block, bbMap);
    copyTerminator(block, bbMap, join);
    if (isEntry) {
      codegen.deferred.defer(builder.block().terminator());
    }
  }

  /** The check has shown that no edge to an error block is taken. */
  private void copyTerminator(Block block, IRMapping bbMap, Block join) {
    List<Block> normal = codegen.scop.region().normalSuccessors(block);
    // By now the edges to the exit may lead to a block that was split off it.
    normal.stream()
        .filter(target -> !subregion.contains(target))
        .forEach(target -> bbMap.map(target, join));
    if (normal.size() == 1 && block.terminator().numSuccessors() > 1) {
      builder.br(bbMap.lookupOrDefault(normal.get(0)));
      return;
    }
    Block unreachable = builder.newBlock("polly.unreachable");
    block.terminator().successors().stream()
        .filter(target -> !normal.contains(target))
        .forEach(target -> bbMap.map(target, unreachable));
    if (normal.isEmpty()) {
      builder.br(unreachable);
    } else {
      blockGen.copy(block.terminator(), bbMap);
    }
    if (normal.size() < block.terminator().numSuccessors()) {
      builder.startBlock(unreachable);
      builder.create(new Operation(builder.ir, ExitOp.UNREACHABLE));
    }
  }

  private List<Block> sourcesOf(Operation phi) {
    return phi.opOperands().stream().map(Phis::useBlock).filter(subregion::contains).toList();
  }

  /** Computes, at the end of a block, the values that later phis take from it. */
  private void prepareOperands(Block block, IRMapping bbMap) {
    block.terminator().successors().stream()
        .filter(subregion::contains)
        .flatMap(target -> Phis.of(target).stream())
        .filter(codegen.scop.scalars()::isCopied)
        .forEach(phi -> blockGen.valueOf(Phis.incomingValue(phi, block), block, bbMap));
    uses.writes().values().stream()
        .filter(operands -> operands.containsKey(block))
        .forEach(operands -> blockGen.valueOf(requireNonNull(operands.get(block)), block, bbMap));
  }

  private OpResult join(Type type, List<Block> sources, Function<Block, Value> operands) {
    List<Value> values =
        Lists.map(sources, from -> blockGen.valueOf(operands.apply(from), from, bbMapOf(from)));
    return builder.phi(type, values, Lists.map(sources, entryMap::lookupOrDefault));
  }

  private Map<ScalarSlot, Value> joinPhiOperands() {
    Map<ScalarSlot, Value> exitPhis = new HashMap<>();
    for (Map.Entry<ScalarSlot, Map<Block, Value>> write : uses.writes().entrySet()) {
      ScalarSlot slot = write.getKey();
      if (slot.role() != ScalarSlot.Role.VALUE) {
        Function<Block, Value> operands = from -> requireNonNull(write.getValue().get(from));
        OpResult phi = join(slot.value().type(), subregion.exiting(), operands);
        exitPhis.put(slot, builder.named(phi, "polly.", slot.value().name(), ""));
      }
    }
    return exitPhis;
  }

  private void store(Map<ScalarSlot, Value> exitPhis) {
    // Only the copied exiting edges reach the new exit, so it sees what dominates all of them. The
    // original exit is no guide, since other paths lead there too, such as newly generated code.
    IRMapping bbMap = new IRMapping(bbMapOf(subregion.exitDominator()));
    for (ScalarSlot slot : uses.writes().keySet()) {
      Value phi = exitPhis.get(slot);
      blockGen.store(
          slot,
          phi != null ? phi : blockGen.valueOf(slot.value(), slot.value().parentBlock(), bbMap));
    }
  }
}

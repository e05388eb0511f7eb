package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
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
 * Copies a subregion with its control flow, between a block that loads its slots and one that
 * stores them.
 */
final class RegionGenerator {
  private final AstNodeBuilder region;
  private final OpBuilder writer;
  private final BlockGenerator instance;
  private final ScopRegion subregion;
  private final ScalarFlow.Traffic traffic;
  private final IRMapping reloads = new IRMapping();
  private final Map<Block, IRMapping> scopes = new HashMap<>();

  RegionGenerator(AstNodeBuilder region, Ast.Run run, ScopRegion subregion) {
    this.region = region;
    this.writer = region.writer;
    this.instance = new BlockGenerator(region, run);
    this.subregion = subregion;
    this.traffic = region.scop.trafficOf(run.statement());
  }

  void emit() {
    Block start = writer.newBlock("polly.stmt.", subregion.entry().name(), ".entry");
    writer.continueIn(start);
    instance.reload(reloads);
    for (Block block : subregion.blocks()) {
      reloads.map(block, writer.newBlock("polly.stmt.", block.name(), ""));
    }
    writer.br(reloads.lookupOrDefault(subregion.entry()));
    boolean endsRegion = subregion.exit() == region.scop.span().exit();
    boolean isWhole = endsRegion && subregion.entry() == region.scop.span().entry();
    String gathered =
        (endsRegion && region.versions.hasGatheredExit()) ? RegionVersioning.EXITING : "";
    Block join =
        writer.newBlock(
            "polly.stmt.", subregion.exit().name(), gathered + (isWhole ? "" : ".exit"));
    for (Block block : subregion.blocks()) {
      copyBlock(block, start, join);
    }
    writer.startBlock(join);
    Map<ScalarSlot, Value> chosen = joinPhiOperands();
    if (isWhole) {
      writer.continueIn(writer.newBlock("polly.stmt." + RegionVersioning.MERGE + ".exit"));
    }
    store(chosen);
  }

  private IRMapping scopeOf(Block block) {
    return requireNonNull(scopes.get(block));
  }

  private void copyBlock(Block block, Block start, Block join) {
    boolean isEntry = block == subregion.entry();
    IRMapping visible = new IRMapping(isEntry ? reloads : scopeOf(subregion.dominatorOf(block)));
    scopes.put(block, visible);
    writer.startBlock(reloads.lookupOrDefault(block));
    for (Operation phi : Phis.of(block)) {
      if (region.scop.scalars().isCopied(phi)) {
        OpResult result = phi.result();
        OpResult copy =
            isEntry
                ? writer.phi(
                    result.type(),
                    List.of(requireNonNull(reloads.lookupOrNull(result))),
                    List.of(start))
                : join(result.type(), sourcesOf(phi), source -> Phis.valueFrom(phi, source));
        visible.map(result, writer.named(copy, "polly.", result.name(), ""));
      }
    }
    instance.copyBody(block, visible);
    prepareOperands(block, visible);
    block.terminator().successors().stream()
        .filter(target -> !subregion.contains(target))
        .forEach(target -> visible.map(target, join));
    instance.copy(block.terminator(), visible);
  }

  private List<Block> sourcesOf(Operation phi) {
    return phi.opOperands().stream().map(Phis::readingBlock).filter(subregion::contains).toList();
  }

  /** What a later phi takes from a block has to be computed at that block's end. */
  private void prepareOperands(Block block, IRMapping visible) {
    block.terminator().successors().stream()
        .filter(subregion::contains)
        .flatMap(target -> Phis.of(target).stream())
        .filter(region.scop.scalars()::isCopied)
        .forEach(phi -> instance.valueOf(Phis.valueFrom(phi, block), block, visible));
    traffic.writes().values().stream()
        .filter(operands -> operands.containsKey(block))
        .forEach(operands -> instance.valueOf(requireNonNull(operands.get(block)), block, visible));
  }

  private OpResult join(Type type, List<Block> sources, Function<Block, Value> operands) {
    List<Value> values =
        Lists.map(sources, from -> instance.valueOf(operands.apply(from), from, scopeOf(from)));
    return writer.phi(type, values, Lists.map(sources, reloads::lookupOrDefault));
  }

  private Map<ScalarSlot, Value> joinPhiOperands() {
    Map<ScalarSlot, Value> chosen = new HashMap<>();
    for (Map.Entry<ScalarSlot, Map<Block, Value>> write : traffic.writes().entrySet()) {
      LocalValue original = write.getKey().value();
      if (write.getKey().role() != ScalarSlot.Role.VALUE) {
        OpResult phi =
            join(
                original.type(),
                subregion.exiting(),
                from -> requireNonNull(write.getValue().get(from)));
        chosen.put(write.getKey(), writer.named(phi, "polly.", original.name(), ""));
      }
    }
    return chosen;
  }

  private void store(Map<ScalarSlot, Value> chosen) {
    // Only the copied exiting edges reach the new exit, so it sees what dominates all of them. The
    // original exit is no guide, since other paths lead there too, such as newly generated code.
    IRMapping visible = new IRMapping(scopeOf(subregion.lastCertain()));
    for (ScalarSlot slot : traffic.writes().keySet()) {
      Value phi = chosen.get(slot);
      instance.store(
          slot, phi != null ? phi : instance.valueOf(slot.value(), slot.value().block(), visible));
    }
  }
}

package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.LocalValue;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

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
    writer.br(copyOf(subregion.entry()));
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

  private Block copyOf(Block block) {
    return reloads.lookupOrDefault(block);
  }

  private IRMapping scopeOf(Block block) {
    return requireNonNull(scopes.get(block));
  }

  private void copyBlock(Block block, Block start, Block join) {
    boolean isEntry = block == subregion.entry();
    IRMapping visible = new IRMapping(isEntry ? reloads : scopeOf(subregion.dominatorOf(block)));
    scopes.put(block, visible);
    writer.startBlock(copyOf(block));
    for (Operation phi : Phis.of(block)) {
      if (region.scop.scalars().isCopied(phi)) {
        LocalValue copy =
            isEntry
                ? writer.phi(
                    phi.result().type(),
                    List.of(requireNonNull(reloads.lookupOrNull(phi.result()))),
                    List.of(start))
                : join(phi.result().type(), sourcesOf(phi), source -> Phis.valueFrom(phi, source));
        copy.setName(writer.name("polly.", phi.result().name(), ""));
        visible.map(phi.result(), copy);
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
    return IntStream.range(0, phi.operandCount())
        .mapToObj(index -> IncomingBlocks.block(phi, index))
        .filter(subregion::contains)
        .toList();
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

  private LocalValue join(Type type, List<Block> sources, Function<Block, Value> operands) {
    return writer.phi(
        type,
        sources.stream()
            .map(source -> instance.valueOf(operands.apply(source), source, scopeOf(source)))
            .toList(),
        sources.stream().map(this::copyOf).toList());
  }

  private Map<ScalarSlot, Value> joinPhiOperands() {
    Map<ScalarSlot, Value> chosen = new HashMap<>();
    traffic
        .writes()
        .forEach(
            (slot, operands) -> {
              if (slot.role() != ScalarSlot.Role.VALUE) {
                LocalValue phi =
                    join(
                        slot.value().type(),
                        subregion.exiting(),
                        source -> requireNonNull(operands.get(source)));
                phi.setName(writer.name("polly.", slot.value().name(), ""));
                chosen.put(slot, phi);
              }
            });
    return chosen;
  }

  private void store(Map<ScalarSlot, Value> chosen) {
    IRMapping visible = visibleAtExit();
    for (ScalarSlot slot : traffic.writes().keySet()) {
      Value phi = chosen.get(slot);
      instance.store(
          slot, phi != null ? phi : instance.valueOf(slot.value(), slot.value().block(), visible));
    }
  }

  /**
   * The generated exit is reached by the copied exiting edges alone, so it sees what dominates all
   * of those. The original exit says nothing: other paths lead there too, such as the generated
   * side of a region that ends with this subregion.
   */
  private IRMapping visibleAtExit() {
    return new IRMapping(scopeOf(subregion.lastCertain()));
  }
}

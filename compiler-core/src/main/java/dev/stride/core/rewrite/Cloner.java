package dev.stride.core.rewrite;

import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Copies operations, blocks and regions, like {@code mlir::OpBuilder::clone} and {@code
 * Region::cloneInto}. Operands, including those of debug records, successors and the incoming
 * blocks of phis go through the mapping, which also records each copy. Copies keep their originals'
 * names and locations. Phis outside the copied code get no entries for the new edges.
 */
public record Cloner(OpBuilder builder, IRMapping mapping) {
  private static final List<String> SCOPE_AND_LOOP_LISTS =
      List.of("alias.scope", "noalias", "llvm.mem.parallel_loop_access");

  /** Inserts a copy of an operation, with its regions, at the builder's insertion point. */
  public Operation clone(Operation op) {
    return clone(op, operandsOf(op));
  }

  /** Inserts a copy that has the given operands in place of the mapped ones. */
  public Operation clone(Operation op, List<Value> operands) {
    Operation copy = builder.insert(cloneWithoutRegions(op, operands));
    cloneRegions(op, copy);
    return copy;
  }

  /** Appends copies of blocks to a region, and returns them. Uses may precede definitions. */
  public List<Block> cloneBlocks(List<Block> blocks, Region destination) {
    List<Block> copies = Lists.map(blocks, block -> cloneEmpty(block, destination));
    List<Operation> originals = operationsIn(blocks);
    List<Operation> clones = Lists.map(originals, op -> cloneWithoutRegions(op, List.of()));
    // Operands and nested regions have to wait until every result is mapped.
    for (int index = 0; index < clones.size(); index++) {
      Operation op = originals.get(index);
      Operation copy = clones.get(index).setOperands(operandsOf(op));
      builder.rewriter.append(mapping.lookupOrDefault(op.block()), copy);
      cloneRegions(op, copy);
    }
    return copies;
  }

  /** Appends copies of all blocks of one region to another, or to the same one. */
  public List<Block> cloneRegion(Region source, Region destination) {
    return cloneBlocks(
        Stream.iterate(source.front(), Objects::nonNull, Block::nextNode).toList(), destination);
  }

  private void cloneRegions(Operation op, Operation copy) {
    op.regions().forEach(region -> cloneRegion(region, copy.addRegion(builder.ir)));
  }

  private Block cloneEmpty(Block block, Region destination) {
    Block copy = Block.named(builder.ir, block.name());
    destination.append(copy);
    mapping.map(block, copy);
    block.arguments().forEach(each -> record(each, copy.addArgument(builder.ir, each.type())));
    return copy;
  }

  private Operation cloneWithoutRegions(Operation op, List<Value> operands) {
    Operation copy = op.cloneWithOperands(builder.ir, operands);
    for (int index = 0; index < op.numResults(); index++) {
      record(op.result(index), copy.result(index));
    }
    if (op.hasTrait(Trait.PHI)) {
      // Incoming blocks are edited in place, so each phi needs its own.
      List<Block> sources = Lists.map(op.opOperands(), Phis::useBlock);
      copy.setProperties(new IncomingBlocks(Lists.map(sources, mapping::lookupOrDefault)));
    }
    return copy.setSuccessors(Lists.map(op.successors(), mapping::lookupOrDefault));
  }

  private void record(LocalValue original, LocalValue copy) {
    copy.setName(original.name());
    mapping.map(original, copy);
  }

  private List<Value> operandsOf(Operation op) {
    return Lists.map(op.operands(), mapping::lookupOrDefault);
  }

  private static List<Operation> operationsIn(List<Block> blocks) {
    return blocks.stream()
        .flatMap(block -> Stream.iterate(block.front(), Objects::nonNull, Operation::nextNode))
        .toList();
  }

  /**
   * Gives copied blocks of LLVM IR their own loop ids, and their own alias scopes for those that
   * they declare, like {@code llvm::cloneAndAdaptNoAliasScopes}. Otherwise what a scope promises
   * within one copy would be taken to hold between copies.
   */
  public void renewScopesAndLoopIds(List<Block> copies) {
    List<Operation> ops = operationsIn(copies);
    Map<Metadata, MDNode> fresh = new HashMap<>();
    for (Operation op : ops) {
      MDNode loop = CFGEditor.loopId(op);
      if (loop != null && Attachments.elements(loop).indexOf(loop) == 0) {
        attach(op, "llvm.loop", fresh.computeIfAbsent(loop, Cloner::renew));
      } else if (Calls.isCallTo(op, "llvm.experimental.noalias.scope.decl")
          && op.operand(1).constantValue() instanceof MetadataAsValue list) {
        Attachments.elements(list.metadata())
            .forEach(id -> fresh.computeIfAbsent(id, Cloner::renew));
        op.setOperand(1, builder.constant(new MetadataAsValue(adapt(list.metadata(), fresh))));
      }
    }
    for (Operation op : ops) {
      for (String kind : SCOPE_AND_LOOP_LISTS) {
        MDNode list = Attachments.find(op, kind);
        if (list != null && Attachments.elements(list).stream().anyMatch(fresh::containsKey)) {
          attach(op, kind, adapt(list, fresh));
        }
      }
    }
  }

  private static MDNode renew(Metadata id) {
    return MDNode.selfReferencing(Attachments.elements(id).stream().skip(1).toList());
  }

  private static MDNode adapt(Metadata list, Map<Metadata, MDNode> fresh) {
    return MDNode.tuple(
        Lists.map(Attachments.elements(list), id -> fresh.containsKey(id) ? fresh.get(id) : id));
  }

  private void attach(Operation op, String kind, MDNode node) {
    Attachments.set(op, builder.ir.names().intern(kind), node);
  }
}

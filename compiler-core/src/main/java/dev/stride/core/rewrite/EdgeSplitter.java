package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.LandingPadOp;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Routes groups of a block's incoming edges through new blocks, like LLVM's {@code
 * SplitBlockPredecessors}.
 *
 * <pre>
 * before: end: %v = phi i32 [ 1, %a ], [ 2, %b ], [ 3, %c ]
 * after:  new: %w = phi i32 [ 1, %a ], [ 2, %b ]
 *              br label %end
 *         end: %v = phi i32 [ %w, %new ], [ 3, %c ]
 * </pre>
 */
public final class EdgeSplitter {
  /**
   * Edges into one block that are to share a new block.
   *
   * @param suffix what the new block's name adds to the target's
   * @param isBackedge whether the new block goes after the last source, not before the target
   */
  public record Group(List<BlockOperand> edges, String suffix, boolean isBackedge) {}

  private final Rewriter rewriter;
  private final CFGEditor editor;
  private final OpBuilder builder;

  public EdgeSplitter(Rewriter rewriter) {
    this.rewriter = rewriter;
    this.editor = new CFGEditor(rewriter, block -> {});
    this.builder = OpBuilder.llvm(rewriter);
  }

  public static boolean canSplit(BlockOperand edge) {
    Operation first = edge.target().firstNonPhiOrDbg();
    return CFGEditor.canRedirect(edge)
        && (!first.hasTrait(Trait.EXCEPTION_PAD) || isCopyablePad(first));
  }

  private static boolean isCopyablePad(Operation op) {
    return op.kind() == LandingPadOp.KIND && op.result().type() != KeywordType.TOKEN;
  }

  /**
   * Returns the new block of each group. A landing pad is copied into the new blocks, so any other
   * edges to it get a new block too.
   */
  public List<Block> split(Block target, List<Group> groups) {
    Operation pad = target.firstNonPhiOrDbg();
    List<Block> blocks = groups.stream().map(group -> split(target, group)).toList();
    if (pad.kind() == LandingPadOp.KIND) {
      List<Block> landings = new ArrayList<>(blocks);
      List<BlockOperand> rest = CFGEditor.incomingEdges(target);
      rest.removeIf(edge -> edge.owner().kind() == BranchOp.KIND);
      if (!rest.isEmpty()) {
        landings.add(split(target, new Group(rest, ".split-lp", false)));
      }
      cloneLandingPad(pad, landings);
    }
    return blocks;
  }

  private Block split(Block target, Group group) {
    Block block = Block.named(builder.ir, editor.derivedName(target.name(), group.suffix()));
    if (group.isBackedge()) {
      target.parent().insertAfter(group.edges().get(group.edges().size() - 1).source(), block);
    } else {
      target.parent().insertBefore(target, block);
    }
    Operation jump = builder.atEnd(block).at(group.edges().get(0).owner()).br(target);
    List<Block> sources = group.edges().stream().map(BlockOperand::source).toList();
    for (Operation phi : Phis.of(target)) {
      List<Value> values =
          sources.stream().map(source -> Phis.removeIncoming(phi, source)).toList();
      builder.ir.budget().tick(values.size());
      boolean differ = values.stream().anyMatch(value -> value != values.get(0));
      Phis.addIncoming(phi, differ ? merge(phi, values, sources, jump) : values.get(0), block);
    }
    group.edges().forEach(edge -> edge.owner().setSuccessor(edge.operandNumber(), block));
    return block;
  }

  private Value merge(
      Operation origin, List<Value> values, List<Block> sources, Operation successor) {
    OpResult phi =
        builder.before(successor).at(origin).phi(origin.result().type(), values, sources);
    phi.setName(editor.derivedName(origin.result().name(), ".ph"));
    return phi;
  }

  private void cloneLandingPad(Operation pad, List<Block> landings) {
    List<Value> caught = new ArrayList<>();
    for (Block landing : landings) {
      OpResult copy = builder.before(landing.terminator()).clone(pad, pad.operands()).result();
      copy.setName(null);
      caught.add(copy);
    }
    rewriter.replaceOp(pad, merge(pad, caught, landings, requireNonNull(pad.block().front())));
  }
}

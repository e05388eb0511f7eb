package dev.stride.core.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and edits the incoming values of phis, like {@code llvm::PHINode}, but in about constant
 * time for each entry. A predecessor with several edges has one entry for each.
 */
public final class Phis {
  private Phis() {}

  /** Returns a copy of the phis of a block. */
  public static List<Operation> of(Block block) {
    if (!hasPhis(block)) {
      return List.of();
    }
    List<Operation> phis = new ArrayList<>();
    for (Operation op = block.front(); op != null && op.hasTrait(Trait.PHI); op = op.nextNode()) {
      phis.add(op);
    }
    block.parent().context().budget().tick(phis.size());
    return phis;
  }

  public static boolean hasPhis(Block block) {
    Operation first = block.front();
    return first != null && first.hasTrait(Trait.PHI);
  }

  /** Returns the first operation of a block that is not a phi. It may be a debug record. */
  public static Operation firstNonPhi(Block block) {
    Operation op = requireNonNull(block.front());
    while (op.hasTrait(Trait.PHI)) {
      op = requireNonNull(op.nextNode());
    }
    return op;
  }

  private static IncomingBlocks entries(Operation phi) {
    return (IncomingBlocks) phi.properties();
  }

  /** Returns the incoming value for {@code source}, or null if the phi has no such entry. */
  public static @Nullable Value findIncomingValue(Operation phi, Block source) {
    int index = entries(phi).indexOf(source);
    return index < 0 ? null : phi.operand(index);
  }

  public static Value incomingValue(Operation phi, Block source) {
    return requireNonNull(findIncomingValue(phi, source));
  }

  /** Sets the incoming value for {@code source}, which must have exactly one entry. */
  public static void setIncomingValue(Operation phi, Block source, Value value) {
    phi.setOperand(entries(phi).indexOf(source), value);
  }

  public static void addIncoming(Operation phi, Value value, Block source) {
    phi.block().parent().context().budget().allocate(OpOperand.BYTES);
    entries(phi).set(phi.numOperands(), source);
    phi.addOperand(value);
  }

  /** Removes one entry for {@code source}, and returns its value. */
  public static Value removeIncoming(Operation phi, Block source) {
    int index = entries(phi).indexOf(source);
    Value value = phi.operand(index);
    int last = phi.numOperands() - 1;
    while (index < last) {
      int next = last > IncomingBlocks.MAX_UNINDEXED ? last : index + 1;
      entries(phi).set(index, IncomingBlocks.block(phi, next));
      phi.setOperand(index, phi.operand(next));
      index = next;
    }
    entries(phi).removeLast();
    phi.removeLastOperand();
    return value;
  }

  /** Changes the incoming block of one entry from {@code source} to {@code replacement}. */
  public static void replaceIncomingBlock(Operation phi, Block source, Block replacement) {
    entries(phi).set(entries(phi).indexOf(source), replacement);
  }

  /** Returns the block in which a use reads its value, which for a phi is the incoming block. */
  public static Block useBlock(OpOperand use) {
    return use.owner().hasTrait(Trait.PHI)
        ? IncomingBlocks.block(use.owner(), use.operandNumber())
        : use.owner().block();
  }
}

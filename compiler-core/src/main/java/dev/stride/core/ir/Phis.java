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
    if (!exist(block)) {
      return List.of();
    }
    List<Operation> phis = new ArrayList<>();
    for (Operation op = block.first(); op != null && op.is(Trait.PHI); op = op.next()) {
      phis.add(op);
    }
    block.region().context().budget().tick(phis.size());
    return phis;
  }

  public static boolean exist(Block block) {
    Operation first = block.first();
    return first != null && first.is(Trait.PHI);
  }

  /** Returns the first operation of a block that is not a phi. It may be a debug record. */
  public static Operation after(Block block) {
    Operation op = requireNonNull(block.first());
    while (op.is(Trait.PHI)) {
      op = requireNonNull(op.next());
    }
    return op;
  }

  private static IncomingBlocks entries(Operation phi) {
    return (IncomingBlocks) phi.properties();
  }

  /** Returns the incoming value for {@code source}, or null if the phi has no such entry. */
  public static @Nullable Value find(Operation phi, Block source) {
    int index = entries(phi).indexOf(source);
    return index < 0 ? null : phi.operand(index);
  }

  public static Value valueFrom(Operation phi, Block source) {
    return requireNonNull(find(phi, source));
  }

  /** Sets the incoming value for {@code source}, which must have exactly one entry. */
  public static void set(Operation phi, Block source, Value value) {
    phi.setOperand(entries(phi).indexOf(source), value);
  }

  public static void add(Operation phi, Value value, Block source) {
    phi.block().region().context().budget().allocate(Use.BYTES);
    entries(phi).set(phi.operandCount(), source);
    phi.addOperand(value);
  }

  /** Removes one entry for {@code source}, and returns its value. */
  public static Value remove(Operation phi, Block source) {
    int index = entries(phi).indexOf(source);
    Value value = phi.operand(index);
    int last = phi.operandCount() - 1;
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
  public static void redirect(Operation phi, Block source, Block replacement) {
    entries(phi).set(entries(phi).indexOf(source), replacement);
  }

  /** Returns the block in which a use reads its value, which for a phi is the incoming block. */
  public static Block readingBlock(Use use) {
    return use.owner().is(Trait.PHI)
        ? IncomingBlocks.block(use.owner(), use.index())
        : use.owner().block();
  }
}

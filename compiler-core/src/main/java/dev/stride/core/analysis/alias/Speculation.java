package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.Accesses;
import java.util.List;
import java.util.Set;

/**
 * Whether an instruction may run where the program would not have run it, and what has to go if it
 * does.
 */
public final class Speculation {
  /**
   * Metadata that at worst makes the result poison. The rest may hold only where the instruction
   * stood.
   */
  private static final List<String> HARMLESS =
      List.of("range", "nonnull", "align", "fpmath", "annotation");

  private static final Set<OpKind> DIVISIONS =
      Set.of(
          BinaryOp.SDIV, BinaryOp.UDIV, BinaryOp.SREM, BinaryOp.UREM, BinaryOp.FDIV, BinaryOp.FREM);

  private Speculation() {}

  /** For an instruction that needs no memory. A load is never safe by this test. */
  public static boolean isSafe(Operation op) {
    return op.kind().effects(op) == Effect.NONE && op.kind().isSpeculatable(op);
  }

  /** For any instruction. It says nothing about whether memory holds the same earlier. */
  public static boolean isSafe(Operation op, Dereferenceability memory) {
    return op.kind() == LoadOp.KIND ? Accesses.isPlain(op) && memory.canReadEarly(op) : isSafe(op);
  }

  /** Whether running it for nothing costs more than a branch does. */
  public static boolean isSlow(Operation op) {
    return op.kind() instanceof CallOp
        ? Calls.intrinsic(op) == null
        : DIVISIONS.contains(op.kind());
  }

  /** Drops what was true only under the conditions that led to the instruction. */
  public static void dropConditionalFacts(Operation op) {
    op.setAttributes(
        op.attributes().stream()
            .filter(each -> HARMLESS.stream().anyMatch(each.name()::is))
            .toList());
  }

  /**
   * A debugger should not step to its line early. A call that may be inlined has to keep its place.
   */
  public static void dropLocation(Operation op) {
    if (!(op.kind() instanceof CallOp) || Calls.intrinsic(op) != null) {
      op.setLocation(null);
    }
  }
}

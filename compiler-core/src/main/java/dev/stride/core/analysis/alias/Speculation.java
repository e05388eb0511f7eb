package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import java.util.Set;

/** Decides whether an instruction may be speculated, like {@code isSafeToSpeculativelyExecute}. */
public final class Speculation {
  /** The metadata that at worst makes the result poison, and so survives speculation. */
  private static final List<String> POISON_ONLY =
      List.of("range", "nonnull", "align", "fpmath", "annotation");

  private static final Set<OpKind> DIVISIONS =
      Set.of(
          BinaryOp.SDIV, BinaryOp.UDIV, BinaryOp.SREM, BinaryOp.UREM, BinaryOp.FDIV, BinaryOp.FREM);

  private static final int MAX_POISON_DEPTH = 6;
  private static final int MAX_POISON_OPERANDS = 4;
  private static final int POISON_FLAGS = Flags.NSW | Flags.NUW | Flags.EXACT | Flags.NNEG;

  private Speculation() {}

  /**
   * Returns true if the arithmetic behind an integer of MLIR may give poison, so that no new branch
   * may test it. MLIR cannot freeze, so what comes from outside is taken to be defined.
   */
  public static boolean mayBeMadePoison(Value value) {
    return mayBeMadePoison(value, MAX_POISON_DEPTH);
  }

  private static boolean mayBeMadePoison(Value value, int depth) {
    Operation op = value.definingOp();
    return Values.isPoison(value)
        || (op != null
            && depth > 0
            && value.type() instanceof IntegralType
            && op.regions().isEmpty()
            && op.kind().effects(op) == Effect.NONE
            && ((op.flags() & POISON_FLAGS) != 0
                || op.operands().stream()
                    .distinct()
                    .limit(MAX_POISON_OPERANDS)
                    .anyMatch(each -> mayBeMadePoison(each, depth - 1))));
  }

  /** Returns true if an instruction has no effects and is never undefined. A load fails this. */
  public static boolean isSafe(Operation op) {
    return op.kind().effects(op) == Effect.NONE && op.kind().isSpeculatable(op);
  }

  /** Also accepts a plain load of dereferenceable memory, even if its contents may change. */
  public static boolean isSafe(Operation op, Dereferenceability memory) {
    return op.kind() == LoadOp.KIND
        ? Accesses.isPlain(op) && memory.isDereferenceable(op)
        : isSafe(op);
  }

  /** Returns true if executing the instruction needlessly costs more than a branch. */
  public static boolean isExpensive(Operation op) {
    return op.kind() instanceof CallOp
        ? Calls.intrinsic(op) == null
        : DIVISIONS.contains(op.kind());
  }

  /** Drops the metadata that may hold only under the conditions that guarded the instruction. */
  public static void dropConditionalFacts(Operation op) {
    op.setDiscardableAttrs(
        op.discardableAttrs().stream()
            .filter(each -> POISON_ONLY.stream().anyMatch(each.name()::is))
            .toList());
  }

  /** Drops the debug location, except from a call that may be inlined and so needs one. */
  public static void dropLocation(Operation op) {
    if (!(op.kind() instanceof CallOp) || Calls.intrinsic(op) != null) {
      op.setLoc(null);
    }
  }
}

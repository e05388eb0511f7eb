package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.DebugValueUser;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import java.util.List;

/**
 * A debug record, such as {@code #dbg_value(i32 %x, !1, !DIExpression(), !2)}. Its operands are the
 * values that it describes, and last the address for {@code #dbg_assign}. A label has none.
 */
public final class DebugRecordOp extends OpKind implements DebugValueUser {
  public static final DebugRecordOp VALUE = new DebugRecordOp("value");
  public static final DebugRecordOp DECLARE = new DebugRecordOp("declare");
  public static final DebugRecordOp DECLARE_VALUE = new DebugRecordOp("declare_value");
  public static final DebugRecordOp ASSIGN = new DebugRecordOp("assign");
  public static final DebugRecordOp LABEL = new DebugRecordOp("label");
  public static final List<DebugRecordOp> ALL =
      List.of(VALUE, DECLARE, DECLARE_VALUE, ASSIGN, LABEL);

  private final String keyword;

  private DebugRecordOp(String suffix) {
    super("llvm.intr.dbg." + suffix, Trait.DEBUG);
    this.keyword = "dbg_" + suffix;
  }

  /** Returns the keyword after the {@code #}, such as {@code dbg_value}. */
  public String keyword() {
    return keyword;
  }

  /** Returns true if the use is the address operand of a {@code #dbg_assign}. */
  public static boolean isAssignedAddress(OpOperand use) {
    return use.owner().kind() == ASSIGN && use.operandNumber() == use.owner().numOperands() - 1;
  }

  @Override
  public void verify(Operation op, Budget budget) {
    Operation next = op.nextNode();
    if (next != null && next.hasTrait(Trait.PHI)) {
      throw new VerifierException(
          op, ErrorCode.INVALID_PHI, "a debug record cannot come before a phi");
    }
  }

  @Override
  public void salvage(Context context, OpOperand use) {
    if (!SalvageDebugInfo.salvage(use)) {
      use.set(Constants.poison(context, use.value().type()));
    }
  }
}

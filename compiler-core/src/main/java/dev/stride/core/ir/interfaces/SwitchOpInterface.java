package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Operation;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes an operation that chooses one of its successors or regions by an integer. */
public interface SwitchOpInterface {
  /**
   * Returns the signed value for each successor or region after the first, which is the default.
   * Returns null if the operation is no switch.
   */
  @Nullable List<BigInteger> caseValues(Operation op);

  static @Nullable List<BigInteger> caseValuesOf(Operation op) {
    return op.kind() instanceof SwitchOpInterface kind ? kind.caseValues(op) : null;
  }
}

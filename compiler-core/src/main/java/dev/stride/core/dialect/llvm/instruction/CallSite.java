package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import java.util.List;

/** The properties of a call. Its operands are the callee, the arguments, then each bundle's. */
public record CallSite(Signature signature, int argumentCount, Tail tail, List<Bundle> bundles)
    implements Properties {

  /** What a call says about reusing its caller's frame. */
  public enum Tail {
    UNMARKED(""),
    TAIL("tail "),
    MUSTTAIL("musttail "),
    NOTAIL("notail ");

    final String prefix;

    Tail(String prefix) {
      this.prefix = prefix;
    }
  }

  /** An operand bundle: its tag as written between the quotes, and how many operands it has. */
  public record Bundle(String tag, int size) {}

  public static CallSite of(Operation call) {
    return (CallSite) call.properties();
  }
}

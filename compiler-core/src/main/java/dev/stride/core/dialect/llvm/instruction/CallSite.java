package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import java.util.List;

/** The properties of a call, whose operands are the callee, arguments and bundle inputs. */
public record CallSite(Signature signature, int argumentCount, Tail tail, List<Bundle> bundles)
    implements Properties {

  /** The tail call marker, like {@code CallInst::TailCallKind}. */
  public enum Tail {
    NONE(""),
    TAIL("tail "),
    MUSTTAIL("musttail "),
    NOTAIL("notail ");

    final String prefix;

    Tail(String prefix) {
      this.prefix = prefix;
    }
  }

  /** An operand bundle's escaped tag and its number of operands. */
  public record Bundle(String tag, int size) {}

  /** Returns true if the call promises not to access the stack of its caller. */
  public boolean isTailCall() {
    return tail == Tail.TAIL || tail == Tail.MUSTTAIL;
  }

  public static CallSite of(Operation call) {
    return (CallSite) call.properties();
  }
}

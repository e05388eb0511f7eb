package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.RejectReason;
import java.util.Objects;
import java.util.regex.Pattern;

/** Says why a call cannot be modelled, and what would help for its kind of callee. */
public final class CallReasons {
  /** The start of a name tells its library, and the patterns would be slow on a huge one. */
  private static final int MAX_NAME = 256;

  private static final Pattern ALLOCATION =
      Pattern.compile(
          "(m|c|re|aligned_)alloc|free|posix_memalign|_Z(nw|na|dl|da).*|.*__rust_(de|re|no_)?alloc.*|_ZNSt.*_M_(realloc|default_append).*|_(ZN|R).*raw_vec.*(grow|reserve).*");

  /**
   * Matches the C library, and by their prefixes LLVM's intrinsics and the runtimes of C++, Rust
   * and Fortran.
   */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "v?(f|s|sn|d)?(printf|scanf)|f?(put|get)(s|c|char)|f(read|write|flush|open|close|seek|tell|eof)"
              + "|read|write|open|close|perror|exit|abort|getenv|qsort|bsearch|u?sleep|time|clock(_gettime)?|gettimeofday"
              + "|s?rand(om|_r)?|[dlms]rand48|ato(i|l|ll|f)|to(lower|upper)|bcmp|mem(cmp|chr|cpy|move|set)|frexp[fl]?|modf[fl]?|lgamma[fl]?"
              + "|str(n?(len|cmp|cpy|cat|dup|casecmp)|r?chr|str|tok|to(d|f|u?ll?))"
              + "|(llvm\\.|__|pthread_|omp_|_Fortran|_ZN?K?S[tsaiod]|_ZN(4core|3std|5alloc)).*|_R[A-Za-z]*Cs\\w{1,12}_(4core|3std|5alloc).*");

  private CallReasons() {}

  /** Returns true for a call or an {@code invoke} that keeps a loop from being modelled. */
  public static boolean isObstacle(Operation op) {
    return op.kind() == CallOp.INVOKE || InstructionChecker.isForbiddenCall(op);
  }

  /** Returns the reason to reject a region that has this call. */
  public static RejectReason of(Operation call) {
    Value callee = Calls.callee(call);
    Phrase subject;
    if (callee.constantValue() instanceof InlineAsm) {
      subject = Phrase.of("its inline assembly");
    } else {
      subject =
          Phrase.of(
              GlobalSymbol.of(callee) == null
                  ? "the call through the pointer %s"
                  : "the call of %s",
              callee);
    }
    return new RejectReason(
        RejectReason.Reason.FUNCTION_CALL,
        call,
        call.kind() == CallOp.INVOKE ? "%s may throw; %s" : "%s may touch memory or not return; %s",
        subject,
        adviceFor(call));
  }

  private static Phrase adviceFor(Operation call) {
    GlobalSymbol symbol = GlobalSymbol.of(Calls.callee(call));
    if (symbol == null) {
      return Phrase.of(
          Calls.callee(call) instanceof Constant
              ? "move it out of the loop"
              : "call a known function, which the front end can inline");
    }
    String name = Objects.toString(symbol.name(), "").replace("\"", "");
    name = name.substring(0, Math.min(name.length(), MAX_NAME));
    Operation definition = symbol.definition();
    if (ALLOCATION.matcher(name).matches()) {
      return Phrase.of("allocate and free memory outside the loop");
    } else if (definition != null
        && definition.kind() == FunctionOp.KIND
        && !definition.body().isEmpty()) {
      return Phrase.of(
          Calls.has(call, AttributeKind.NOINLINE)
              ? "it is 'noinline', so if this loop matters, let it be inlined and %s"
              : "nothing is inlined here, so %s, and force inlining if the call stays",
          FrontEnd.recipeFor(call));
    } else if (LibraryCalls.MATH.matcher(name).matches()) {
      return Phrase.of("it may set errno, so compile with -fno-math-errno");
    } else if (LIBRARY.matcher(name).matches()) {
      return Phrase.of("it is a library function, so move it out of the loop");
    }
    return Phrase.of(
        "its body is not in this module, so define it there for the front end to inline, and %s",
        FrontEnd.recipeFor(call));
  }
}

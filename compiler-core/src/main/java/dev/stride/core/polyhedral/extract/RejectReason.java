package dev.stride.core.polyhedral.extract;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.ast.AstBuilder;
import java.util.List;
import java.util.Locale;

/** Says why a region is not a SCoP or is left alone, and which instruction is at fault. */
public final class RejectReason extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The kinds of reason. The name of each, in lower case, is the code of its remark. */
  public enum Reason {
    ENTRY,
    INVALID_TERMINATOR,
    INDIRECT_PREDECESSOR,
    IRREDUCIBLE_REGION,
    UNREACHABLE_IN_EXIT,
    UNDEF_CONDITION,
    UNDEF_OPERAND,
    INVALID_CONDITION,
    NON_AFFINE_BRANCH,
    LOOP_BOUND,
    LOOP_HAS_NO_EXIT,
    LOOP_HAS_MULTIPLE_EXITS,
    LOOP_ONLY_SOME_LATCHES,
    UNDEF_BASE_POINTER,
    INT_TO_POINTER,
    VARIANT_BASE_POINTER,
    VARIANT_LOAD,
    NON_AFFINE_ACCESS,
    ALIAS,
    FUNCTION_CALL,
    NON_SIMPLE_ACCESS,
    ALLOCA,
    UNKNOWN_INSTRUCTION,
    STRUCTURED_OP,
    UNSUPPORTED_TYPE,
    UNPROFITABLE,
    INFEASIBLE_CHECK,
    TOO_COMPLEX,
    ILLEGAL_ORDER;

    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final Reason reason;
  private final transient Operation culprit;
  private final String format;
  private final transient List<Object> arguments;
  private boolean dependsOnData;

  /** Creates a reason whose message is formatted by {@link Notation#format}. */
  public RejectReason(Reason reason, Operation culprit, String format, Object... arguments) {
    super(format, null, false, false);
    this.reason = reason;
    this.culprit = culprit;
    this.format = format;
    this.arguments = List.of(arguments);
  }

  /** Returns the reason for an {@link AstBuilder.CounterOverflow} around a place. */
  public static RejectReason ofOverflow(Operation culprit, Object place) {
    return new RejectReason(
        Reason.TOO_COMPLEX, culprit, "a counter around %s might not fit in 64 bits", place);
  }

  /** Returns this reason with the cause that lies behind it. */
  public RejectReason because(Notation.Phrase cause, boolean isData) {
    RejectReason explained = new RejectReason(reason, culprit, "%s: %s", words(), cause);
    explained.dependsOnData = isData;
    return explained;
  }

  /** Returns true if a value is not affine because it comes from memory, a call or a float. */
  public boolean dependsOnData() {
    return dependsOnData;
  }

  public Notation.Phrase words() {
    return new Notation.Phrase(format, arguments);
  }

  public Reason reason() {
    return reason;
  }

  public Operation culprit() {
    return culprit;
  }

  public String format() {
    return format;
  }

  public List<Object> arguments() {
    return arguments;
  }
}

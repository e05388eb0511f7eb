package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.interfaces.DescriptorField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What could not be shown of a dependence, which is therefore only assumed.
 *
 * @param subject the variable of a subscript that is at fault, if one is
 */
public record Assumption(Assumption.Kind kind, @Nullable Object subject) {
  /** The ways in which the test of two subscripts is not exact. */
  public enum Kind {
    NOT_AFFINE("%s is not affine in the loops' counters"),
    LEAVES_ROW("%s may leave its row"),
    ZERO_STRIDE("%s may be 0"),
    NOT_LINEAR("the subscripts multiply values that are not constant"),
    MAY_WRAP("a subscript may wrap around"),
    UNKNOWN_ELEMENTS("it is not known which elements are accessed"),
    WORK_LIMIT("the exact test ran out of steps");

    private final String format;

    Kind(String format) {
      this.format = format;
    }
  }

  static Assumption of(Kind kind) {
    return new Assumption(kind, null);
  }

  /** Returns a clause such as {@code %j may leave its row}. */
  public String explain(Notation notation, SCEVInfixPrinter printer) {
    return kind.format.replace("%s", describeSubject(notation, printer));
  }

  private String describeSubject(Notation notation, SCEVInfixPrinter printer) {
    if (subject instanceof Term.Iteration iteration) {
      return iteration.loop().shape() instanceof NestedLoop.Counting counting
          ? printer.nameOf(counting.counter())
          : "the counter of " + iteration.loop().name(notation);
    } else if (subject instanceof Term.Expr expr) {
      return printer.of(expr.expression());
    } else if (subject instanceof DescriptorField field) {
      String part = field.part().name().toLowerCase(Locale.ROOT);
      return "a " + part + " of " + printer.nameOf(field.memref());
    }
    return kind == Kind.ZERO_STRIDE ? "a stride" : "a subscript";
  }
}

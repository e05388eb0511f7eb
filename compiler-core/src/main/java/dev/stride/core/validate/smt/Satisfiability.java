package dev.stride.core.validate.smt;

import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the questions about one pair of functions to the solver, within one limit for them all. */
final class Satisfiability {
  /** The interpreter steps of a function's share that buy one unit of Z3's {@code rlimit}. */
  private static final long STEPS_PER_UNIT = 4;

  /** The time that a step of the share stands for. */
  private static final long NANOS_PER_STEP = 417;

  /** The units that are charged for starting the solver and reading a script. */
  private static final long UNITS_PER_CALL = 10_000;

  /** A unit takes longer in a large circuit, and costs one more for each so many gates. */
  private static final long GATES_PER_SURCHARGE = 30_000;

  /** The smallest share that pays for a useful call. */
  static final long MIN_STEPS = 4 * UNITS_PER_CALL * STEPS_PER_UNIT;

  /** The time limit is a backstop, which should not be met on a slow machine. */
  private static final long MIN_NANOS = 1_000_000_000;

  private static final Pattern USED = Pattern.compile("\\(:rlimit (\\d{1,18})\\)");
  private static final Pattern VALUE =
      Pattern.compile(
          "\\(define-fun (t\\d+) \\(\\) \\(_ BitVec \\d+\\)\\s+#([xb])(\\p{XDigit}+)\\)");

  enum Status {
    SAT,
    UNSAT,
    UNKNOWN
  }

  /** The solver's answer, with the values that it gave to variables if that is {@code SAT}. */
  record Result(Status status, Map<String, BigInteger> model) {
    static final Result UNSAT = new Result(Status.UNSAT, Map.of());
    static final Result UNKNOWN = new Result(Status.UNKNOWN, Map.of());

    /** Returns the value of a constant or a variable. One that does not matter is 0. */
    BigInteger valueOf(Term term) {
      return term.isConstant()
          ? term.number()
          : model.getOrDefault(Script.name(term), BigInteger.ZERO);
    }
  }

  private final SmtSolver solver;
  private final Budget budget;
  private final long units;
  private long unitsLeft;

  Satisfiability(SmtSolver solver, Budget budget, long steps) {
    this.solver = solver;
    this.budget = budget;
    this.units = Math.min(steps / STEPS_PER_UNIT, Integer.MAX_VALUE);
    this.unitsLeft = units;
  }

  /** Returns true if the questions so far took only a small part of the effort. */
  boolean wasEasy() {
    return unitsLeft > units - units / 8;
  }

  Result check(Term formula) {
    return check(formula, List.of());
  }

  /**
   * A question may take two thirds of what is left, so that a hard one does not starve the rest.
   */
  Result check(Term formula, List<Script.Binder> prefix) {
    if (formula.isConstant()) {
      return formula.isFalse() ? Result.UNSAT : new Result(Status.SAT, Map.of());
    }
    List<Term> parts = formula.terms().reachable(List.of(formula), term -> true);
    long gates = parts.stream().mapToLong(term -> term.operator().gates(term.width())).sum();
    long price = 1 + gates / GATES_PER_SURCHARGE;
    long share = (unitsLeft - UNITS_PER_CALL) * 2 / 3;
    if (share < UNITS_PER_CALL || share / price < gates) {
      return Result.UNKNOWN;
    }
    long maxNanos = Math.max(MIN_NANOS, share * STEPS_PER_UNIT * NANOS_PER_STEP / 2);
    String reply = solver.run(Script.of(parts, prefix, share / price), maxNanos, budget).orElse("");
    Matcher used = USED.matcher(reply);
    if (!used.find() || reply.contains("(error")) {
      unitsLeft = 0;
      return Result.UNKNOWN;
    }
    unitsLeft -= UNITS_PER_CALL + price * Long.parseLong(used.group(1));
    return read(reply);
  }

  private static Result read(String reply) {
    String status = reply.lines().findFirst().orElse("");
    if (!status.equals("sat")) {
      return status.equals("unsat") ? Result.UNSAT : Result.UNKNOWN;
    }
    Map<String, BigInteger> model = new HashMap<>();
    for (Matcher value = VALUE.matcher(reply); value.find(); ) {
      model.put(
          value.group(1), new BigInteger(value.group(3), value.group(2).equals("x") ? 16 : 2));
    }
    return new Result(Status.SAT, model);
  }
}

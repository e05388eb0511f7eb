package dev.stride.core.validate.smt;

import dev.stride.core.ir.Operation;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Encodes LLVM's integer intrinsics, which are named without {@code llvm.} and their types. */
final class IntrinsicEncoding {
  private static final Pattern REDUCTION =
      Pattern.compile("(?:experimental\\.)?vector\\.reduce\\.(add|mul|and|or|xor|[su]max|[su]min)");

  private final Operation op;
  private final String name;
  private final List<List<Scalar>> arguments;
  private final List<Integer> widths;

  private IntrinsicEncoding(
      Operation op, String name, List<List<Scalar>> arguments, List<Integer> widths) {
    this.op = op;
    this.name = name;
    this.arguments = arguments;
    this.widths = widths;
  }

  /** Returns the scalars of the call's results. */
  static List<Scalar> encode(
      Operation op, String name, List<List<Scalar>> arguments, PathState state) {
    List<Integer> widths =
        op.results().stream()
            .flatMap(result -> state.execution().widths(result.type()).stream())
            .toList();
    IntrinsicEncoding call = new IntrinsicEncoding(op, name, arguments, widths);
    NoEncodingException.require(
        !arguments.isEmpty() && Lists.all(arguments, each -> !each.isEmpty()), op);
    List<Scalar> results = name.equals("assume") ? call.assume(state) : call.pure();
    NoEncodingException.require(Lists.map(results, Scalar::width).equals(widths), op);
    return results;
  }

  private List<Scalar> assume(PathState state) {
    state.undefinedIf(state.requireDefined(arguments.get(0)).get(0).bits().eq(0));
    return List.of();
  }

  private List<Scalar> pure() {
    NoEncodingException.require(!widths.isEmpty(), op);
    boolean signed = name.startsWith("s");
    return switch (name) {
      case "smax", "smin", "umax", "umin" ->
          total(2, in -> IntegerEncoding.apply(operator(name), in.get(0), in.get(1)));
      case "abs" -> withPoisonFlag(IntrinsicEncoding::abs, Term::signedMin);
      case "ctlz" -> withPoisonFlag(bits -> countZeros(bits, true), bits -> bits.constant(0));
      case "cttz" -> withPoisonFlag(bits -> countZeros(bits, false), bits -> bits.constant(0));
      case "ctpop" -> total(1, in -> countOnes(in.get(0)).resize(in.get(0).width(), false));
      case "bswap" -> total(1, in -> reverse(in.get(0), Byte.SIZE));
      case "bitreverse" -> total(1, in -> reverse(in.get(0), 1));
      case "fshl", "fshr" -> total(3, in -> funnelShift(in, name.equals("fshl")));
      case "scmp", "ucmp" -> total(2, in -> order(in.get(0), in.get(1), signed));
      case "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat" ->
          lanes(2, in -> saturated(operator(name.substring(1, 4)), in, signed));
      case "sadd.with.overflow",
          "uadd.with.overflow",
          "ssub.with.overflow",
          "usub.with.overflow",
          "smul.with.overflow",
          "umul.with.overflow" ->
          withOverflow(operator(name.substring(1, 4)), signed);
      case "expect", "expect.with.probability" -> expect();
      default -> reduction();
    };
  }

  private static IntegerOperator operator(String name) {
    return IntegerOperator.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private List<Scalar> lanes(int arity, Function<List<Scalar>, Scalar> function) {
    int count = arguments.get(0).size();
    NoEncodingException.require(
        arguments.size() == arity && Lists.all(arguments, each -> each.size() == count), op);
    return Lists.tabulate(count, at -> function.apply(Lists.map(arguments, each -> each.get(at))));
  }

  /** Applies a function that makes no poison of its own to each lane. */
  private List<Scalar> total(int arity, Function<List<Term>, Term> function) {
    return lanes(arity, in -> Scalar.from(function.apply(Lists.map(in, Scalar::bits)), in));
  }

  /** The flag, which MLIR's {@code math} does not have, makes one operand yield poison. */
  private List<Scalar> withPoisonFlag(UnaryOperator<Term> function, UnaryOperator<Term> excluded) {
    boolean isSet = arguments.size() > 1 && !arguments.get(1).get(0).bits().isFalse();
    return Lists.map(
        arguments.get(0),
        lane -> {
          Scalar result = new Scalar(function.apply(lane.bits()), lane.poison());
          return isSet ? result.poisonIf(lane.bits().eq(excluded.apply(lane.bits()))) : result;
        });
  }

  /** LangRef does not say what an expected value of poison does, so it must be a plain number. */
  private List<Scalar> expect() {
    NoEncodingException.require(
        arguments.size() == 2 && Lists.all(arguments.get(1), each -> each.poison().isFalse()), op);
    return arguments.get(0);
  }

  private static Term abs(Term bits) {
    return bits.isNegative().ite(bits.constant(0).minus(bits), bits);
  }

  private static Term countZeros(Term bits, boolean leading) {
    Term count = bits.constant(bits.width());
    for (int zeros = bits.width() - 1; zeros >= 0; zeros--) {
      Term bit = bits.extract(leading ? bits.width() - 1 - zeros : zeros, 1);
      count = bit.eq(1).ite(bits.constant(zeros), count);
    }
    return count;
  }

  /** Adds the counts of the two halves, in no more bits than the sum needs. */
  private static Term countOnes(Term bits) {
    int half = bits.width() / 2;
    if (half == 0) {
      return bits;
    }
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(bits.width());
    Term low = countOnes(bits.extract(0, half));
    Term high = countOnes(bits.extract(half, bits.width() - half));
    return low.resize(width, false).plus(high.resize(width, false));
  }

  private Term reverse(Term bits, int unit) {
    NoEncodingException.require(bits.width() % unit == 0, op);
    Term result = bits.extract(0, unit);
    for (int lowest = unit; lowest < bits.width(); lowest += unit) {
      result = result.concat(bits.extract(lowest, unit));
    }
    return result;
  }

  private static Term funnelShift(List<Term> in, boolean left) {
    int width = in.get(0).width();
    Term amount = in.get(2).apply(Operator.BVUREM, in.get(1).constant(width));
    return in.get(0)
        .concat(in.get(1))
        .apply(left ? Operator.BVSHL : Operator.BVLSHR, amount.resize(2 * width, false))
        .extract(left ? width : 0, width);
  }

  private Term order(Term left, Term right, boolean signed) {
    Term zero = left.terms().constant(BigInteger.ZERO, widths.get(0));
    return left.less(right, signed)
        .ite(zero.constant(-1), left.eq(right).ite(zero, zero.constant(1)));
  }

  /** A signed result overflows on the side of the first operand's sign. */
  private static Scalar saturated(IntegerOperator operator, List<Scalar> in, boolean signed) {
    Term left = in.get(0).bits();
    Term limit =
        signed
            ? left.isNegative().ite(left.signedMin(), left.signedMin().minus(left.constant(1)))
            : left.constant(operator == IntegerOperator.SUB ? 0 : -1);
    Scalar wrapped = IntegerEncoding.binary(operator, 0, in.get(0), in.get(1));
    Term overflows = IntegerEncoding.overflows(operator, left, in.get(1).bits(), signed);
    return new Scalar(overflows.ite(limit, wrapped.bits()), wrapped.poison());
  }

  private List<Scalar> withOverflow(IntegerOperator operator, boolean signed) {
    List<Scalar> results =
        new ArrayList<>(total(2, in -> IntegerEncoding.apply(operator, in.get(0), in.get(1))));
    results.addAll(
        total(2, in -> IntegerEncoding.overflows(operator, in.get(0), in.get(1), signed).asBit()));
    return results;
  }

  private List<Scalar> reduction() {
    Matcher kind = REDUCTION.matcher(name);
    NoEncodingException.require(kind.matches() && arguments.size() == 1, op);
    return arguments.get(0).stream()
        .reduce((left, right) -> IntegerEncoding.binary(operator(kind.group(1)), 0, left, right))
        .stream()
        .toList();
  }
}

package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.DirectedRounding;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.support.Lists;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Executes the floating-point intrinsics that depend on a rounding mode. A constrained one does not
 * set the mode that it names, but promises that it is in force. Its result is poison otherwise.
 */
final class ConstrainedIntrinsics {
  private static final String PREFIX = "experimental.constrained.";
  private static final String DYNAMIC = "round.dynamic";

  private static final Map<String, RoundingMode> MODES =
      FloatEnvironment.MODES.stream()
          .collect(Collectors.toUnmodifiableMap(FloatEnvironment::nameOf, mode -> mode));

  /** Checks the types of a call, and returns its function of defined scalars in one mode. */
  @FunctionalInterface
  private interface Rounded {
    Computation in(IntrinsicCall call, RoundingMode mode);
  }

  private ConstrainedIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    add(
        table,
        "fadd fsub fmul fdiv frem fma fmuladd sqrt pow sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 log log10 log2"
            + " rint nearbyint maxnum minnum maximum minimum ceil floor round roundeven trunc",
        ConstrainedIntrinsics::function);
    add(
        table,
        "powi",
        (call, mode) -> FloatFunctions.integerPower(call.expect("Fi:0").floatType()));
    add(
        table,
        "ldexp",
        (call, mode) -> FloatFunctions.scaled(call.expect("FI:0").floatType(), mode));
    add(table, "fptrunc fpext", ConstrainedIntrinsics::betweenFloats);
    add(
        table,
        "sitofp uitofp",
        (call, mode) ->
            DirectedRounding.toFloat(
                call.expect("I:F").lane(0).width(),
                call.name().equals("sitofp"),
                Floats.typeOf(call.result()),
                mode));
    add(
        table,
        "lrint llrint lround llround",
        (call, mode) ->
            DirectedRounding.toInteger(
                call.name(), call.expect("F:I").floatType(), call.result().lane().width(), mode));
    table.add(PREFIX + "fptosi " + PREFIX + "fptoui", ConstrainedIntrinsics::toInteger);
    table.add(PREFIX + "fcmp " + PREFIX + "fcmps", ConstrainedIntrinsics::compare);
    table.add("fptrunc.round", ConstrainedIntrinsics::truncate);
    table.add("get.rounding", call -> getRounding(call.expect(":i")));
    table.add("set.rounding", call -> call.expect("i:").act(ConstrainedIntrinsics::setRounding));
    table.add(
        "reset.fpenv reset.fpmode",
        call ->
            call.expect(":")
                .act(
                    (frame, in) ->
                        FloatEnvironment.of(frame.machine()).setMode(RoundingMode.HALF_EVEN)));
  }

  private static void add(IntrinsicSemantics.Table table, String names, Rounded function) {
    table.add(PREFIX + names.replace(" ", " " + PREFIX), call -> emit(call, function));
  }

  private static void emit(IntrinsicCall given, Rounded function) {
    given.require(!strings(given).isEmpty());
    String named = strings(given).get(0);
    IntrinsicCall call = plain(given);
    if (!named.startsWith("round.")) {
      call.floating(function.in(call, RoundingMode.HALF_EVEN));
      return;
    }
    RoundingMode promised = MODES.get(named);
    given.require(promised != null || named.equals(DYNAMIC));
    List<Computation> byMode = Lists.map(FloatEnvironment.MODES, mode -> function.in(call, mode));
    call.floating(
        (machine, in) -> {
          RoundingMode mode = FloatEnvironment.of(machine).mode();
          return promised == null || promised == mode
              ? byMode.get(FloatEnvironment.MODES.indexOf(mode)).apply(machine, in)
              : RuntimeValue.POISON;
        });
  }

  /** Returns the metadata strings among the arguments. */
  private static List<String> strings(IntrinsicCall call) {
    return call.arguments().stream()
        .flatMap(
            each ->
                each.constantValue() instanceof MetadataAsValue value
                        && value.metadata() instanceof Metadata.Text text
                    ? Stream.of(text.escaped())
                    : Stream.empty())
        .toList();
  }

  /** Returns the call without its metadata, and without the prefix of its name. */
  private static IntrinsicCall plain(IntrinsicCall call) {
    List<Value> numbers =
        call.arguments().stream().filter(each -> each.type() != KeywordType.METADATA).toList();
    return new IntrinsicCall(call.name().replace(PREFIX, ""), call.op(), numbers, call.code());
  }

  private static Computation function(IntrinsicCall call, RoundingMode mode) {
    int arity = requireNonNull(FloatFunctions.find(call.name())).arity();
    call.expect("F" + "0".repeat(arity - 1) + ":0");
    return DirectedRounding.named(call.name(), call.floatType(), mode);
  }

  private static Computation betweenFloats(IntrinsicCall call, RoundingMode mode) {
    return DirectedRounding.betweenFloats(
        call.expect("F:F").floatType(), Floats.typeOf(call.result()), mode);
  }

  /** Translates {@code fptrunc.round}, which does round in the mode that it names. */
  private static void truncate(IntrinsicCall given) {
    RoundingMode mode = MODES.get(String.join("", strings(given)));
    given.require(mode != null);
    IntrinsicCall call = plain(given);
    call.floating(betweenFloats(call, requireNonNull(mode)));
  }

  private static void toInteger(IntrinsicCall given) {
    IntrinsicCall call = plain(given).expect("F:I");
    int width = call.result().lane().width();
    boolean signed = call.name().equals("fptosi");
    call.strict(CastSemantics.toInteger(call.floatType(), width, signed, false));
  }

  private static void compare(IntrinsicCall given) {
    IntrinsicCall call = plain(given).expect("F0:I");
    List<FCmpPredicate> named =
        Stream.of(FCmpPredicate.values())
            .filter(each -> strings(given).contains(each.name().toLowerCase(Locale.ROOT)))
            .toList();
    given.require(named.size() == 1 && call.result().lane().width() == 1);
    call.floating(FloatFunctions.comparison(named.get(0), call.floatType()));
  }

  private static void getRounding(IntrinsicCall call) {
    call.compute(
        (machine, in) ->
            Numbers.of(
                FloatEnvironment.MODES.indexOf(FloatEnvironment.of(machine).mode()),
                call.result().width()));
  }

  private static void setRounding(StackFrame frame, RuntimeValue[] in) {
    long number = Numbers.requireLong(in[0], "the rounding mode");
    if (number < 0 || number >= FloatEnvironment.MODES.size()) {
      throw StopException.unsupported("the rounding mode %s depends on the target", number);
    }
    FloatEnvironment.of(frame.machine()).setMode(FloatEnvironment.MODES.get((int) number));
  }
}

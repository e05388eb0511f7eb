package dev.stride.core.interpret.library;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.FastMath;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.RealFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The functions of {@code math.h}, which never set errno, and clocks that always read 0. */
final class MathFunctions {
  private static final Map<String, String> RENAMED =
      Map.of("fmod", "frem", "fmin", "minnum", "fmax", "maxnum");

  private MathFunctions() {}

  static void addTo(Library.Table table) {
    Stream<String> exact =
        Stream.of(
            "sqrt fabs floor ceil trunc round rint nearbyint roundeven copysign fma fmod fmin fmax"
                .split(" "));
    Stream.concat(
            exact,
            Arrays.stream(RealFunction.values())
                .filter(each -> each != RealFunction.RSQRT)
                .map(RealFunction::spelling))
        .forEach(
            name -> {
              FloatFunctions.Entry entry =
                  requireNonNull(FloatFunctions.find(RENAMED.getOrDefault(name, name)));
              table.add(
                  inAllPrecisions(name),
                  "f".repeat(entry.arity()) + ":f",
                  (call, library) -> apply(call, true, entry.forType()));
            });
    table.add(
        inAllPrecisions("ldexp") + " " + inAllPrecisions("scalbn"),
        "fi:f",
        (call, library) -> apply(call, true, FloatFunctions::scaled));
    for (String name : List.of("lround", "llround", "lrint", "llrint")) {
      table.add(
          inAllPrecisions(name),
          "f:i",
          (call, library) ->
              apply(
                  call,
                  false,
                  type ->
                      CastSemantics.toNearestInteger(
                          name, type, call.call().resultForms().get(0).width())));
    }
    table.add(
        "abs labs llabs",
        "i:i",
        (call, library) -> {
          if (call.number(0) != 0
              && Bits.wrap(-call.number(0), call.call().argumentForms().get(0).width())
                  == call.number(0)) {
            throw StopException.undefined("the least integer has no absolute value");
          }
          call.give(Math.abs(call.number(0)));
        });
    table.add("clock", ":i", (call, library) -> call.give(0));
    table.add(
        "clock_gettime",
        "ip:i",
        (call, library) -> {
          call.memory()
              .fill(
                  call.pointer(1),
                  Bits.ZERO,
                  2L * call.machine().linker().pointerWidth() / Byte.SIZE);
          call.give(0);
        });
  }

  private static String inAllPrecisions(String name) {
    return name + " " + name + "f " + name + "l";
  }

  private static void apply(
      LibraryCall call, boolean keepsType, Function<FloatType, Computation> function) {
    if (call.call().resultForms().isEmpty()) {
      return;
    }
    ValueLayout first = call.call().argumentForms().get(0);
    ValueLayout result = call.call().resultForms().get(0);
    if (call.call().argumentForms().stream()
            .anyMatch(form -> form.kind() == ValueLayout.Kind.FLOAT && form.type() != first.type())
        || (keepsType && result.type() != first.type())) {
      throw StopException.unsupported("a function of the maths library is called with mixed types");
    }
    Computation computation =
        FastMath.around(
            call.call().op().flags(),
            call.call().argumentForms(),
            result,
            function.apply(Floats.typeOf(first)));
    call.give(computation.apply(call.machine(), call.arguments().toArray(RuntimeValue[]::new)));
  }
}

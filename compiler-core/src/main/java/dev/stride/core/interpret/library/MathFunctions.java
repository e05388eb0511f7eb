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
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The functions of {@code math.h}, which never set errno, and clocks that always read 0. */
final class MathFunctions {
  private static final Map<String, String> RENAMED =
      Map.of("fmod", "frem", "fmin", "minnum", "fmax", "maxnum");

  private MathFunctions() {}

  static void addTo(Library.Table table) {
    String exact =
        "sqrt fabs floor ceil trunc round rint nearbyint roundeven copysign fma fmod fmin fmax";
    Arrays.stream(exact.split(" ")).forEach(name -> addFloatFunction(table, name));
    for (RealFunction function : EnumSet.complementOf(EnumSet.of(RealFunction.RSQRT))) {
      addFloatFunction(table, function.spelling());
    }
    table.add(
        inAllPrecisions("ldexp") + " " + inAllPrecisions("scalbn"),
        "fi:f",
        call -> apply(call, true, FloatFunctions::scaled));
    for (String name : List.of("lround", "llround", "lrint", "llrint")) {
      table.add(
          inAllPrecisions(name),
          "f:i",
          call ->
              apply(
                  call,
                  false,
                  type ->
                      CastSemantics.toNearestInteger(
                          name, type, call.site().resultLayouts().get(0).width())));
    }
    table.add(
        "abs labs llabs",
        "i:i",
        call -> {
          if (call.number(0) != 0
              && Bits.wrap(-call.number(0), call.site().argLayouts().get(0).width())
                  == call.number(0)) {
            throw StopException.undefined("the least integer has no absolute value");
          }
          call.finish(Math.abs(call.number(0)));
        });
    table.add("clock", ":i", call -> call.finish(0));
    table.add(
        "clock_gettime",
        "ip:i",
        call -> {
          long size = 2L * call.machine().linker().pointerWidth() / Byte.SIZE;
          call.memory().fill(call.pointer(1), Bits.ZERO, size);
          call.finish(0);
        });
  }

  private static void addFloatFunction(Library.Table table, String name) {
    FloatFunctions.Entry entry =
        requireNonNull(FloatFunctions.find(RENAMED.getOrDefault(name, name)));
    String signature = "f".repeat(entry.arity()) + ":f";
    table.add(inAllPrecisions(name), signature, call -> apply(call, true, entry.forType()));
  }

  private static String inAllPrecisions(String name) {
    return name + " " + name + "f " + name + "l";
  }

  private static void apply(
      LibraryCall call, boolean keepsType, Function<FloatType, Computation> function) {
    if (call.site().resultLayouts().isEmpty()) {
      return;
    }
    List<ValueLayout> layouts = call.site().argLayouts();
    ValueLayout first = layouts.get(0);
    ValueLayout result = call.site().resultLayouts().get(0);
    if (layouts.stream()
            .anyMatch(
                layout -> layout.kind() == ValueLayout.Kind.FLOAT && layout.type() != first.type())
        || (keepsType && result.type() != first.type())) {
      throw StopException.unsupported("a function of the maths library is called with mixed types");
    }
    Computation plain = function.apply(Floats.typeOf(first));
    Computation computation = FastMath.around(call.site().op().flags(), layouts, result, plain);
    call.finish(computation.apply(call.machine(), call.arguments().toArray(RuntimeValue[]::new)));
  }
}

package dev.stride.core.interpret.library;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.semantics.DirectedRounding;
import dev.stride.core.dialect.semantics.FastMath;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.FloatParts;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.RealFunction;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The functions of {@code math.h}, which never set errno, the rounding mode of {@code fenv.h}, and
 * clocks that always read 0.
 */
final class MathFunctions {
  private static final Map<String, String> RENAMED =
      Map.of(
          "fmod", "frem",
          "fmin", "minnum",
          "fmax", "maxnum",
          "fminimum", "minimum",
          "fmaximum", "maximum",
          "fminimum_num", "minimumnum",
          "fmaximum_num", "maximumnum");

  private static final Set<String> FINITE = Set.of(LibFuncs.FINITE.split(" "));

  private static final int NO_SIGNED_ZERO = Flags.BY_WORD.get("nsz");

  /** The body of a function that has a form for each float type. */
  @FunctionalInterface
  private interface Body {
    void run(LibraryCall call, FloatType type);
  }

  private MathFunctions() {}

  static void addTo(Library.Table table) {
    String exact = "sqrt fabs floor ceil trunc round rint nearbyint roundeven copysign fma";
    Stream.concat(Stream.of(exact.split(" ")), RENAMED.keySet().stream())
        .forEach(name -> addFloatFunction(table, name, RENAMED.getOrDefault(name, name)));
    for (RealFunction function : EnumSet.complementOf(EnumSet.of(RealFunction.RSQRT))) {
      addFloatFunction(table, function.spelling(), function.spelling());
    }
    addFloatFunction(table, "__sinpi", "sinpi");
    addFloatFunction(table, "__cospi", "cospi");
    addFloatFunction(table, "__exp10", "exp10");
    Body scale = (call, type) -> finish(call, FloatFunctions.scaled(type, mode(call)));
    add(table, "ldexp scalbn", "Td:T", scale);
    add(table, "scalbln", "Tl:T", scale);
    for (String name : List.of("lround", "llround", "lrint", "llrint")) {
      add(
          table,
          name,
          "T:i",
          (call, type) ->
              finish(call, DirectedRounding.toInteger(name, type, call.resultWidth(), mode(call))));
    }
    addParts(table);
    addPairs(table);
    addEnvironment(table);
  }

  private static void addParts(Library.Table table) {
    add(table, "logb", "T:T", (call, type) -> finish(call, FloatParts.logb(type)));
    add(
        table,
        "ilogb",
        "T:d",
        (call, type) -> finish(call, FloatParts.ilogb(type, call.resultWidth())));
    add(table, "fdim", "TT:T", (call, type) -> finish(call, FloatParts.fdim(type)));
    add(table, "remainder", "TT:T", (call, type) -> finish(call, FloatParts.remainder(type)));
    Body next =
        (call, type) ->
            finish(
                call, FloatParts.nextAfter(type, Floats.typeOf(call.site().argLayouts().get(1))));
    add(table, "nextafter", "TT:T", next);
    add(table, "nexttoward", "Tf:T", next);
    add(
        table,
        "nan",
        "p:T",
        (call, type) -> {
          if (call.strlen(0) != 0) {
            call.machine().use(Nondeterminism.VALUE);
          }
          call.finish(Floats.of(Double.NaN, type));
        });
    add(table, "cabs", "TT:T", (call, type) -> finish(call, FloatFunctions.named("hypot", type)));
    add(table, "cabs", "c:T", MathFunctions::absOfPair);
  }

  /** Registers the functions that have two results. */
  private static void addPairs(Library.Table table) {
    add(
        table,
        "frexp",
        "Tp:T",
        (call, type) -> {
          store(call, 1, intType(call), FloatParts.frexpExponent(type, intType(call).width()));
          finish(call, FloatParts.frexpFraction(type));
        });
    add(
        table,
        "modf",
        "Tp:T",
        (call, type) -> {
          store(call, 1, type, FloatFunctions.named("trunc", type));
          finish(call, FloatParts.modfFraction(type));
        });
    add(
        table,
        "remquo",
        "TTp:T",
        (call, type) -> {
          store(call, 2, intType(call), FloatParts.quotient(type, intType(call).width()));
          finish(call, FloatParts.remainder(type));
        });
    add(
        table,
        "sincos",
        "Tpp:",
        (call, type) -> {
          store(call, 1, type, FloatFunctions.named("sin", type));
          store(call, 2, type, FloatFunctions.named("cos", type));
        });
    table.add("__sincos_stret __sincosf_stret", "f:c", call -> sinCos(call, ""));
    table.add("__sincospi_stret __sincospif_stret", "f:c", call -> sinCos(call, "pi"));
  }

  private static void addEnvironment(Library.Table table) {
    table.add(
        "fegetround",
        ":d",
        call -> {
          Integer number = modeNumbers(call).get(FloatEnvironment.of(call.machine()).mode());
          call.finish(number == null ? -1 : number);
        });
    table.add(
        "fesetround",
        "d:d",
        call -> {
          Optional<RoundingMode> mode =
              modeNumbers(call).entrySet().stream()
                  .filter(each -> each.getValue() == call.number(0))
                  .map(Map.Entry::getKey)
                  .findAny();
          mode.ifPresent(FloatEnvironment.of(call.machine())::setMode);
          call.finish(mode.isPresent() ? 0 : 1);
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

  /** Returns the target's values of {@code FE_UPWARD} and its like. */
  private static Map<RoundingMode, Integer> modeNumbers(LibraryCall call) {
    String triple = call.machine().linker().triple();
    boolean isArm = triple.startsWith("aarch64") || triple.startsWith("arm");
    if (triple.contains("windows") || !(isArm || triple.matches("|(x86_64|i\\d86).*"))) {
      throw StopException.unsupported("the rounding modes of '%s' are not known", triple);
    }
    return Map.of(
        RoundingMode.HALF_EVEN, 0,
        RoundingMode.FLOOR, isArm ? 0x800000 : 0x400,
        RoundingMode.CEILING, isArm ? 0x400000 : 0x800,
        RoundingMode.DOWN, isArm ? 0xC00000 : 0xC00);
  }

  /** Only a {@code strictfp} call may run in another mode than the default. */
  private static RoundingMode mode(LibraryCall call) {
    Operation op = call.site().op();
    return op.kind() instanceof CallOp && Calls.has(op, AttributeKind.STRICTFP)
        ? FloatEnvironment.of(call.machine()).mode()
        : RoundingMode.HALF_EVEN;
  }

  private static IntegerType intType(LibraryCall call) {
    return IntegerType.of(Prototype.intWidth(call.machine().linker()));
  }

  private static void addFloatFunction(Library.Table table, String name, String function) {
    String signature = "T".repeat(requireNonNull(FloatFunctions.find(function)).arity()) + ":T";
    add(
        table,
        name,
        signature,
        (call, type) -> {
          Computation plain = DirectedRounding.named(function, type, mode(call));
          // LLVM turns fmin and fmax into intrinsics that ignore the sign of a zero.
          int implied = name.equals("fmin") || name.equals("fmax") ? NO_SIGNED_ZERO : 0;
          for (ValueLayout result : call.site().resultLayouts()) {
            call.finish(apply(call, implied, result, plain));
          }
        });
  }

  /** Registers the forms for double, float and long double, which is {@code T} in the signature. */
  private static void add(Library.Table table, String names, String signature, Body body) {
    String letters = signature.replace(":", "");
    for (String name : names.split(" ", -1)) {
      Map.of("", "D", "f", "F", "l", "f")
          .forEach(
              (suffix, letter) ->
                  table.add(
                      name
                          + suffix
                          + (FINITE.contains(name) ? " __" + name + suffix + "_finite" : ""),
                      signature.replace("T", letter),
                      call -> body.run(call, typeOf(call, letters))));
    }
  }

  /** Returns the one float type that the call has wherever the letters have a T or a pair. */
  private static FloatType typeOf(LibraryCall call, String letters) {
    List<ValueLayout> layouts = new ArrayList<>(call.site().argLayouts());
    layouts.addAll(call.site().resultLayouts());
    FloatType type = null;
    for (int index = 0; index < layouts.size(); index++) {
      ValueLayout layout = layouts.get(index);
      if ("Tc".indexOf(letters.charAt(index)) >= 0) {
        FloatType own = Floats.typeOf(layout.isScalar() ? layout : layout.member(0));
        if (type != null && type != own) {
          throw StopException.unsupported(
              "a function of the maths library is called with mixed types");
        }
        type = own;
      }
    }
    return type == null ? FloatType.DOUBLE : type;
  }

  private static void absOfPair(LibraryCall call, FloatType type) {
    ValueLayout part = call.machine().linker().layout(type);
    Computation hypot =
        FastMath.around(
            call.site().op().flags(),
            List.of(part, part),
            part,
            FloatFunctions.named("hypot", type));
    List<RuntimeValue> parts = ((AggregateValue) call.arguments().get(0)).members();
    call.finish(hypot.apply(call.machine(), parts.toArray(RuntimeValue[]::new)));
  }

  private static void sinCos(LibraryCall call, String suffix) {
    FloatType type = typeOf(call, "Tc");
    ValueLayout part = call.site().argLayouts().get(0);
    call.finish(
        AggregateValue.of(
            apply(call, part, FloatFunctions.named("sin" + suffix, type)),
            apply(call, part, FloatFunctions.named("cos" + suffix, type))));
  }

  private static void store(LibraryCall call, int index, Type type, Computation function) {
    call.store(index, type, apply(call, call.machine().linker().layout(type), function));
  }

  private static void finish(LibraryCall call, Computation function) {
    call.site().resultLayouts().forEach(result -> call.finish(apply(call, result, function)));
  }

  /** Applies a function to the arguments that are numbers, under the call's fast-math flags. */
  private static RuntimeValue apply(LibraryCall call, ValueLayout result, Computation function) {
    return apply(call, 0, result, function);
  }

  private static RuntimeValue apply(
      LibraryCall call, int implied, ValueLayout result, Computation function) {
    List<ValueLayout> numbers =
        call.site().argLayouts().stream()
            .takeWhile(layout -> layout.kind() != ValueLayout.Kind.POINTER)
            .toList();
    RuntimeValue[] in = call.arguments().subList(0, numbers.size()).toArray(RuntimeValue[]::new);
    return FastMath.around(call.site().op().flags() | implied, numbers, result, function)
        .apply(call.machine(), in);
  }
}

package dev.stride.core.interpret.library;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** The C functions from one integer to another. Characters are those of the "C" locale. */
final class IntFunctions {
  /** The ASCII characters of each class of {@code ctype.h}, as the bounds of ranges. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("isalnum", "09AZaz"),
          Map.entry("isalpha", "AZaz"),
          Map.entry("isascii", "\0\177"),
          Map.entry("isblank", "\t\t  "),
          Map.entry("iscntrl", "\0\37\177\177"),
          Map.entry("isdigit", "09"),
          Map.entry("isgraph", "!~"),
          Map.entry("islower", "az"),
          Map.entry("isprint", " ~"),
          Map.entry("ispunct", "!/:@[`{~"),
          Map.entry("isspace", "\t\r  "),
          Map.entry("isupper", "AZ"),
          Map.entry("isxdigit", "09AFaf"));

  private IntFunctions() {}

  static void addTo(Library.Table table) {
    CLASSES.keySet().forEach(name -> add(table, name, "d:d", c -> is(name, c) ? 1 : 0));
    add(table, "toascii", "d:d", c -> c & 0x7F);
    add(table, "tolower", "d:d", c -> toLower((int) c));
    add(table, "toupper", "d:d", c -> is("islower", c) ? c - 'a' + 'A' : c);
    Map.of("", "d", "l", "l", "ll", "q")
        .forEach(
            (size, letter) -> {
              add(table, "ffs" + size, letter + ":d", IntFunctions::firstSet);
              table.add("fls" + size, letter + ":d", IntFunctions::lastSet);
              table.add(size + "abs", letter + ":" + letter, IntFunctions::abs);
            });
    table.add("htonl htons ntohl ntohs", "i:i", IntFunctions::networkOrder);
  }

  static boolean is(String name, long character) {
    String bounds = requireNonNull(CLASSES.get(name));
    for (int at = 0; at < bounds.length(); at += 2) {
      if (character >= bounds.charAt(at) && character <= bounds.charAt(at + 1)) {
        return true;
      }
    }
    return false;
  }

  static int toLower(int character) {
    return is("isupper", character) ? character - 'A' + 'a' : character;
  }

  private static long firstSet(long bits) {
    return bits == 0 ? 0 : Long.numberOfTrailingZeros(bits) + 1;
  }

  private static void add(
      Library.Table table, String name, String signature, LongUnaryOperator function) {
    table.add(name, signature, call -> apply(call, function));
  }

  /** LLVM replaces these calls with instructions, so poison passes through as it does there. */
  private static void apply(LibraryCall call, LongUnaryOperator function) {
    Computation defined =
        (machine, in) -> Numbers.of(function.applyAsLong(Numbers.low(in[0])), call.resultWidth());
    Computation any = Lanes.total(ValueLayout.integer(call.resultWidth()), defined);
    call.finish(any.apply(call.machine(), call.arguments().toArray(RuntimeValue[]::new)));
  }

  private static int width(LibraryCall call) {
    return Math.min(Long.SIZE, call.site().argLayouts().get(0).width());
  }

  private static void lastSet(LibraryCall call) {
    apply(call, bits -> Long.SIZE - Long.numberOfLeadingZeros(Bits.zeroExtend(bits, width(call))));
  }

  private static void abs(LibraryCall call) {
    if (call.number(0) == Long.MIN_VALUE >> (Long.SIZE - width(call))) {
      throw StopException.undefined("the least integer has no absolute value");
    }
    call.finish(Math.abs(call.number(0)));
  }

  private static void networkOrder(LibraryCall call) {
    boolean isBigEndian = call.machine().linker().isBigEndian();
    apply(call, bits -> isBigEndian ? bits : Long.reverseBytes(bits) >>> (Long.SIZE - width(call)));
  }
}

package dev.stride.core.dialect.llvm.type;

import dev.stride.core.support.Budget;
import dev.stride.core.support.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules that a {@code target datalayout} string states, on top of LLVM's defaults. */
final class LayoutRules {
  private static final String DEFAULTS =
      "i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64-p:64:64";

  /** Rules that change nothing we compute: byte order, stack, mangling and native widths. */
  private static final Pattern IGNORED =
      Pattern.compile("[eE]|S\\d+|s.*|F[in]\\d+|m:[elmoxwa]|n\\d+[:\\d]*|ni:[:\\d]+");

  private static final Pattern SIZED =
      Pattern.compile("([ifva]|p[ue]{0,2})(\\d{0,8})((?::\\d{1,8}){1,4})");
  private static final Pattern ADDRESS_SPACE = Pattern.compile("[PAG]\\d{1,8}");

  /** The letters of the rules that name an address space, in the order of {@link #addressSpaces}. */
  static final String SPACE_USES = "PAG";

  /** In bytes. */
  record Alignment(long abi, long preferred) {
    long choose(boolean wantPreferred) {
      return wantPreferred ? preferred : abi;
    }
  }

  record Pointer(int width, Alignment alignment, int indexWidth) {}

  final TreeMap<Long, Alignment> integers = new TreeMap<>();
  final Map<Long, Alignment> floats = new HashMap<>();
  final Map<Long, Alignment> vectors = new HashMap<>();
  final Map<Long, Pointer> pointers = new HashMap<>();
  final int[] addressSpaces = new int[SPACE_USES.length()];
  Alignment aggregate = new Alignment(1, 8);

  /** Throws an {@link IllegalArgumentException} that names the first malformed rule. */
  LayoutRules(String text, Budget budget) {
    for (String rule : (text.isEmpty() ? DEFAULTS : DEFAULTS + "-" + text).split("-", -1)) {
      budget.tick(16);
      apply(rule);
    }
  }

  private void apply(String rule) {
    Matcher sized = SIZED.matcher(rule);
    if (sized.matches()) {
      long subject = sized.group(2).isEmpty() ? 0 : Long.parseLong(sized.group(2));
      int[] numbers =
          Arrays.stream(sized.group(3).split(":", -1))
              .skip(1)
              .mapToInt(Integer::parseInt)
              .toArray();
      applySized(rule, subject, numbers);
    } else if (ADDRESS_SPACE.matcher(rule).matches()) {
      addressSpaces[SPACE_USES.indexOf(rule.charAt(0))] = Integer.parseInt(rule.substring(1));
    } else if (!IGNORED.matcher(rule).matches()) {
      throw malformed(rule);
    }
  }

  private void applySized(String rule, long subject, int[] numbers) {
    char kind = rule.charAt(0);
    if (kind == 'p' && numbers.length >= 2 && numbers[0] > 0) {
      int indexWidth = numbers[numbers.length == 4 ? 3 : 0];
      pointers.put(subject, new Pointer(numbers[0], alignment(rule, numbers, 1), indexWidth));
    } else if (kind == 'a' && numbers.length <= 2) {
      numbers[0] = Math.max(numbers[0], Byte.SIZE);
      aggregate = alignment(rule, numbers, 0);
    } else if (kind != 'p' && subject > 0 && numbers.length <= 2) {
      (kind == 'i' ? integers : kind == 'f' ? floats : vectors)
          .put(subject, alignment(rule, numbers, 0));
    } else {
      throw malformed(rule);
    }
  }

  private static Alignment alignment(String rule, int[] bits, int index) {
    int abi = bits[index];
    int preferred = index + 1 < bits.length ? bits[index + 1] : abi;
    if (abi < Byte.SIZE
        || preferred < abi
        || Integer.bitCount(abi) != 1
        || Integer.bitCount(preferred) != 1) {
      throw malformed(rule);
    }
    return new Alignment(abi / Byte.SIZE, preferred / Byte.SIZE);
  }

  private static IllegalArgumentException malformed(String rule) {
    return new IllegalArgumentException(
        "malformed rule '" + Spelling.abbreviate(rule) + "' in the data layout");
  }
}

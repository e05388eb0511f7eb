package dev.stride.core.dialect.llvm.type;

import dev.stride.core.support.Budget;
import dev.stride.core.support.Characters;
import dev.stride.core.support.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A parsed {@code target datalayout} string, applied on top of LLVM's defaults. */
final class LayoutRules {
  /** The letters that specify an address space, in the order of {@link #addressSpaces}. */
  static final String SPACE_USES = "PAG";

  private static final int MAX_NUMBER = (1 << 24) - 1;

  /** An ABI alignment and a preferred alignment, both in bytes. */
  record Alignment(long abi, long preferred) {
    long choose(boolean wantPreferred) {
      return wantPreferred ? preferred : abi;
    }
  }

  record Pointer(int width, Alignment alignment, int indexWidth) {}

  // These are keyed by bit width or address space. Unlisted floats and vectors align naturally.
  final TreeMap<Long, Alignment> integers = new TreeMap<>();
  final Map<Long, Alignment> floats = new HashMap<>();
  final Map<Long, Alignment> vectors = new HashMap<>();
  final Map<Long, Pointer> pointers = new HashMap<>();
  final int[] addressSpaces = new int[SPACE_USES.length()];

  /** The address spaces whose pointers have no stable value as integers. */
  final Set<Long> nonIntegral = new HashSet<>();

  boolean bigEndian;
  Alignment aggregate = new Alignment(1, 8);

  /** Parses a layout. Throws an {@link IllegalArgumentException} at the first malformed rule. */
  LayoutRules(String text, Budget budget) {
    for (long bytes = 1; bytes <= Long.BYTES; bytes *= 2) {
      integers.put(bytes * Byte.SIZE, new Alignment(Math.min(bytes, Integer.BYTES), bytes));
    }
    pointers.put(0L, new Pointer(Long.SIZE, new Alignment(Long.BYTES, Long.BYTES), Long.SIZE));
    for (String rule : text.isEmpty() ? new String[0] : text.split("-", -1)) {
      budget.tick(16);
      try {
        apply(rule);
      } catch (IllegalArgumentException malformed) {
        throw new IllegalArgumentException(
            "malformed rule '" + Spelling.abbreviate(rule) + "' in the data layout", malformed);
      }
    }
  }

  private void apply(String rule) {
    require(!rule.isEmpty());
    String[] parts = rule.substring(1).split(":", -1);
    switch (rule.charAt(0)) {
      case 'i' -> applyAlignment(integers, parts);
      case 'f' -> applyAlignment(floats, parts);
      case 'v' -> applyAlignment(vectors, parts);
      case 'p' -> applyPointer(parts);
      case 'a' -> {
        require(parts.length == 2 || parts.length == 3);
        parts[1] = parts[1].equals("0") ? "8" : parts[1];
        aggregate = alignment(parts, 1);
      }
      case 'P', 'A', 'G' ->
          addressSpaces[SPACE_USES.indexOf(rule.charAt(0))] = number(rule.substring(1));
      case 'e', 'E' -> {
        require(rule.length() == 1);
        bigEndian = rule.equals("E");
      }
      // Stack alignment, mangling and native widths are checked, but no query depends on them.

      case 'S' -> number(rule.substring(1));
      case 'm' -> require(rule.length() == 3 && rule.charAt(1) == ':');
      case 'F', 's' -> require(rule.length() > 1);
      case 'n' -> {
        require(rule.length() > 1);
        for (int index = 1; parts[0].equals("i") && index < parts.length; index++) {
          nonIntegral.add((long) number(parts[index]));
        }
      }
      default -> require(false);
    }
  }

  private static void applyAlignment(Map<Long, Alignment> rules, String[] parts) {
    require((parts.length == 2 || parts.length == 3) && number(parts[0]) > 0);
    rules.put((long) number(parts[0]), alignment(parts, 1));
  }

  private void applyPointer(String[] parts) {
    require(parts.length >= 3 && parts.length <= 5 && number(parts[1]) > 0);
    String space = parts[0].replace("u", "").replace("e", "");
    int indexWidth = number(parts[parts.length == 5 ? 4 : 1]);
    long addressSpace = space.isEmpty() ? 0 : number(space);
    if (!space.equals(parts[0])) {
      nonIntegral.add(addressSpace);
    }
    pointers.put(addressSpace, new Pointer(number(parts[1]), alignment(parts, 2), indexWidth));
  }

  private static Alignment alignment(String[] parts, int index) {
    int abi = number(parts[index]);
    int preferred = index + 1 < parts.length ? number(parts[index + 1]) : abi;
    require(abi >= Byte.SIZE && preferred >= abi);
    require(Integer.bitCount(abi) == 1 && Integer.bitCount(preferred) == 1);
    return new Alignment(abi / Byte.SIZE, preferred / Byte.SIZE);
  }

  private static int number(String digits) {
    int number = Integer.parseInt(digits);
    require(number <= MAX_NUMBER && Characters.isDigit(digits.charAt(0)));
    return number;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}

package dev.stride.core.validate;

import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Spelling;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A value of the source, and a value of the target that does not refine it. */
record ValueDifference(RuntimeValue src, RuntimeValue tgt, ValueLayout layout) {
  /** The number of equal characters that are shown ahead of a difference in a long text. */
  private static final int CONTEXT = 16;

  /** Returns both texts, shortened so that the first place where they differ is still seen. */
  static List<String> excerpts(String first, String second) {
    int at = Arrays.mismatch(first.codePoints().toArray(), second.codePoints().toArray());
    boolean isHidden =
        at > CONTEXT && Spelling.abbreviate(first).equals(Spelling.abbreviate(second));
    return Stream.of(first, second)
        .map(
            text ->
                isHidden ? "..." + text.substring(text.offsetByCodePoints(0, at - CONTEXT)) : text)
        .map(Spelling::abbreviate)
        .toList();
  }

  /** Returns a clause such as {@code is 1 before and 2 after}. */
  String describe(DataWriter srcWriter, DataWriter tgtWriter) {
    if (isPartlyUndef()) {
      return witness()
          .map(value -> "can be " + Spelling.abbreviate(text(tgtWriter, value)) + " after")
          .orElse("can have a value after")
          .concat(", but not before, where it is only partly undef");
    }
    List<String> texts = excerpts(text(srcWriter, src), text(tgtWriter, tgt));
    return "is %s before and %s after".formatted(texts.get(0), texts.get(1));
  }

  /** Returns true if the source has undef bits, and yet cannot have each value of the target. */
  boolean isPartlyUndef() {
    return src instanceof PartialBits
        && tgt != RuntimeValue.POISON
        && !(tgt instanceof MemRefDescriptor);
  }

  /** Returns true if a value is too long for a message. */
  boolean isLong(DataWriter srcWriter, DataWriter tgtWriter) {
    return Stream.of(text(srcWriter, src), text(tgtWriter, tgt))
        .anyMatch(text -> !Spelling.abbreviate(text).equals(text));
  }

  /** Returns a value that the target can have and the source cannot. */
  private Optional<RuntimeValue> witness() {
    if (!(tgt instanceof PartialBits some)) {
      return Optional.of(tgt);
    }
    BigInteger lowest = BigInteger.ONE.shiftLeft(some.undef().getLowestSetBit());
    return Stream.of(BigInteger.ZERO, lowest, some.undef())
        .map(some::with)
        .filter(value -> some.covers(value) && !((PartialBits) src).covers(value))
        .findFirst();
  }

  private String text(DataWriter writer, RuntimeValue value) {
    Object data = writer.value(value, layout);
    if (!(data instanceof Map<?, ?> pointer)) {
      return String.valueOf(data);
    }
    String address = pointer.get("buffer") + " + " + pointer.get("offset");
    return value instanceof MemRefDescriptor view && view.isBounded()
        ? "%s (offset %d, sizes %s, strides %s)"
            .formatted(address, view.offset(), view.sizes(), view.strides())
        : address;
  }
}

package dev.stride.core.ir;

import java.util.List;
import java.util.stream.IntStream;

/** A signless integer type of any width. Each operation decides how it reads the sign bit. */
public record IntegerType(int width) implements IntegralType {
  private static final List<IntegerType> COMMON =
      IntStream.rangeClosed(0, 128).mapToObj(IntegerType::new).toList();

  public static final IntegerType I1 = of(1);
  public static final IntegerType I8 = of(8);
  public static final IntegerType I32 = of(32);
  public static final IntegerType I64 = of(64);

  public static IntegerType of(int width) {
    return width < COMMON.size() ? COMMON.get(width) : new IntegerType(width);
  }
}

package dev.stride.core.ir;

import dev.stride.core.math.FloatFormat;

/** The binary floating-point types. Those after {@link #PPC_FP128} exist only in MLIR. */
public enum FloatType implements Type {
  HALF("f16", FloatFormat.ieee(5, 10)),
  BFLOAT("bf16", FloatFormat.ieee(8, 7)),
  FLOAT("f32", FloatFormat.ieee(8, 23)),
  DOUBLE("f64", FloatFormat.ieee(11, 52)),
  X86_FP80("f80", FloatFormat.of(15, 63, FloatFormat.Style.EXPLICIT_ONE)),
  FP128("f128", FloatFormat.ieee(15, 112)),
  /** A pair of doubles. The format given here is right only in its width. */
  PPC_FP128("!llvm.ppc_fp128", FloatFormat.ieee(15, 112)),
  TF32("tf32", FloatFormat.ieee(8, 10)),
  F8E5M2("f8E5M2", FloatFormat.ieee(5, 2)),
  F8E4M3("f8E4M3", FloatFormat.ieee(4, 3)),
  F8E3M4("f8E3M4", FloatFormat.ieee(3, 4)),
  F8E4M3FN("f8E4M3FN", FloatFormat.of(4, 3, FloatFormat.Style.ONE_NAN)),
  F8E5M2FNUZ("f8E5M2FNUZ", new FloatFormat(5, 2, 16, FloatFormat.Style.UNSIGNED_ZERO)),
  F8E4M3FNUZ("f8E4M3FNUZ", new FloatFormat(4, 3, 8, FloatFormat.Style.UNSIGNED_ZERO)),
  F8E4M3B11FNUZ("f8E4M3B11FNUZ", new FloatFormat(4, 3, 11, FloatFormat.Style.UNSIGNED_ZERO)),
  F8E8M0FNU("f8E8M0FNU", FloatFormat.of(8, 0, FloatFormat.Style.POWERS_OF_TWO)),
  F6E2M3FN("f6E2M3FN", FloatFormat.of(2, 3, FloatFormat.Style.FINITE)),
  F6E3M2FN("f6E3M2FN", FloatFormat.of(3, 2, FloatFormat.Style.FINITE)),
  F4E2M1FN("f4E2M1FN", FloatFormat.of(2, 1, FloatFormat.Style.FINITE));

  private final String mlirName;

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  private final FloatFormat format;

  FloatType(String mlirName, FloatFormat format) {
    this.mlirName = mlirName;
    this.format = format;
  }

  public String mlirName() {
    return mlirName;
  }

  public FloatFormat format() {
    return format;
  }

  public int width() {
    return format.width();
  }

  public boolean existsInLlvm() {
    return compareTo(PPC_FP128) <= 0;
  }
}

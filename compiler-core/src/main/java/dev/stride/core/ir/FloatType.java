package dev.stride.core.ir;

/** The binary floating-point formats. */
public enum FloatType implements Type {
  HALF(16),
  BFLOAT(16),
  FLOAT(32),
  DOUBLE(64),
  X86_FP80(80),
  FP128(128),
  PPC_FP128(128);

  private final int width;

  FloatType(int width) {
    this.width = width;
  }

  public int width() {
    return width;
  }
}

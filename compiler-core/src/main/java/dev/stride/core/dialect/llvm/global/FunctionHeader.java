package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import org.jspecify.annotations.Nullable;

/** The properties of a function. */
public record FunctionHeader(
    Constant address,
    LinkageProperties linking,
    SectionPlacement placement,
    Signature signature,
    Support support)
    implements GlobalHeader {

  /** The garbage collector ("" if none), the prefix and prologue data, and the personality. */
  public record Support(
      String gc,
      @Nullable Constant prefix,
      @Nullable Constant prologue,
      @Nullable Constant personality) {
    public static final Support NONE = new Support("", null, null, null);
  }

  public static FunctionHeader of(Operation function) {
    return (FunctionHeader) function.properties();
  }

  /** Returns true if the function has this function attribute. */
  public boolean has(AttributeKind kind) {
    return signature.function().has(kind);
  }

  public FunctionHeader withSignature(Signature replacement) {
    return new FunctionHeader(address, linking, placement, replacement, support);
  }
}

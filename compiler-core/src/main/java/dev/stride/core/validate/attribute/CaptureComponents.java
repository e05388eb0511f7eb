package dev.stride.core.validate.attribute;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;

/** The parts of a pointer that a callee may keep, as bits, like {@code llvm::CaptureComponents}. */
public final class CaptureComponents {
  public static final int NONE = 0;
  public static final int ADDRESS_IS_NULL = 1;
  public static final int ADDRESS = ADDRESS_IS_NULL | 2;
  public static final int READ_PROVENANCE = 4;
  public static final int PROVENANCE = READ_PROVENANCE | 8;
  public static final int ALL = ADDRESS | PROVENANCE;

  private CaptureComponents() {}

  /** Returns what a parameter's attributes allow to be captured in the result, or elsewhere. */
  static int of(AttributeSet parameter, boolean inResult) {
    LlvmAttribute captures = parameter.find(AttributeKind.CAPTURES);
    if (captures == null) {
      return ALL;
    }
    String[] places = captures.text().split("ret: ", -1);
    int components = NONE;
    for (String word : places[inResult ? places.length - 1 : 0].split(", ", -1)) {
      components |=
          switch (word) {
            case "address_is_null" -> ADDRESS_IS_NULL;
            case "address" -> ADDRESS;
            case "read_provenance" -> READ_PROVENANCE;
            case "provenance" -> PROVENANCE;
            default -> NONE;
          };
    }
    return components;
  }
}

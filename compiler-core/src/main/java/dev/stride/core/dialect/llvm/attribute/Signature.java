package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The type, calling convention and attributes, which a function and a call site both have.
 *
 * @param convention the calling convention as printed, or "" for the C convention
 * @param parameters the attributes of the leading parameters; the remaining ones have none
 */
public record Signature(
    FunctionType type,
    String convention,
    AttributeGroup functionAttributes,
    AttributeSet result,
    List<AttributeSet> parameters) {

  /** Returns a signature with the C calling convention and no attributes. */
  public static Signature plain(FunctionType type) {
    return new Signature(type, "", AttributeGroup.EMPTY, AttributeSet.EMPTY, List.of());
  }

  public AttributeSet function() {
    return functionAttributes.attributes();
  }

  public AttributeSet parameter(int index) {
    return index < parameters.size() ? parameters.get(index) : AttributeSet.EMPTY;
  }

  public Signature withFunction(AttributeSet attributes) {
    return new Signature(type, convention, AttributeGroup.of(attributes), result, parameters);
  }

  public Signature withParameters(FunctionType newType, List<AttributeSet> attributes) {
    return new Signature(newType, convention, functionAttributes, result, attributes);
  }

  /** Checks that the attributes of the result and the parameters apply to their types. */
  public void verify(Operation op, IntFunction<Type> parameterType) {
    result.verifyOn(type.result(), op);
    for (int index = 0; index < parameters.size(); index++) {
      parameters.get(index).verifyOn(parameterType.apply(index), op);
    }
  }
}

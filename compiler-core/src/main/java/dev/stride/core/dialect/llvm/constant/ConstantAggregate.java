package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/** A constant struct, array or vector that lists its elements. */
public record ConstantAggregate(Type type, List<Constant> elements) implements TypedAttribute {}

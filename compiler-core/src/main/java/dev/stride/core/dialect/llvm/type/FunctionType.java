package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** What a function takes and returns. */
public record FunctionType(Type result, List<Type> parameters, boolean variadic) implements Type {}

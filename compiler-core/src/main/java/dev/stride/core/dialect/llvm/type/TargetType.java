package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** A target extension type, {@code target("name", types..., numbers...)}. */
public record TargetType(String name, List<Type> types, List<Long> numbers) implements Type {}

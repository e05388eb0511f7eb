package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** {@code target("name", types..., numbers...)}, which only a back end understands. */
public record TargetType(String name, List<Type> types, List<Long> numbers) implements Type {}

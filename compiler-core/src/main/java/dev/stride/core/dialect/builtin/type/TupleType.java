package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** A fixed list of types, written {@code tuple<i32, f32>}. */
public record TupleType(List<Type> members) implements Type {}

package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.NamedAttribute;
import java.util.List;

/** {@code {a = 1, b}}, sorted by name. */
public record DictionaryAttribute(List<NamedAttribute> entries) implements Attribute {}

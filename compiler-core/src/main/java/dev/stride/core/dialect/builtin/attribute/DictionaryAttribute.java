package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.NamedAttribute;
import java.util.List;

/** A dictionary of attributes, written {@code {a = 1, b}}. Its entries are sorted by name. */
public record DictionaryAttribute(List<NamedAttribute> entries) implements Attribute {}

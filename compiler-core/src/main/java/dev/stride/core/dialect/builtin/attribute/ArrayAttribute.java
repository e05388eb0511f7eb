package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import java.util.List;

/** A list of attributes, written {@code [a, b]}. */
public record ArrayAttribute(List<Attribute> elements) implements Attribute {}

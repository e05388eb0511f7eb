package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;

/** A dialect's attribute that is a word or a set of words, such as {@code #llvm.linkage<weak>}. */
public record EnumAttribute(Enumeration kind, int value) implements Attribute {}

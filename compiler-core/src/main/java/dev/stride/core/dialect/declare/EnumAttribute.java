package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;

/** Holds a value of a dialect's enum or bit enum, such as {@code #llvm.linkage<weak>}. */
public record EnumAttribute(EnumInfo kind, int value) implements Attribute {}

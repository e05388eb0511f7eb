package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;

/** The properties of a global variable. */
public record VariableHeader(
    Constant address,
    LinkageProperties linking,
    SectionPlacement placement,
    Type valueType,
    boolean constant,
    boolean externallyInitialized,
    AttributeGroup attributes)
    implements GlobalHeader {}

package dev.stride.core.dialect.llvm.global;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Type;

/** The properties of an alias or ifunc. */
public record IndirectHeader(
    Constant address, LinkageProperties linking, SectionPlacement placement, Type valueType)
    implements GlobalHeader {}

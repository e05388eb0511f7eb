package dev.stride.core.dialect.llvm.global;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;

/** The properties of a global: all that it states besides its initializer, target or body. */
public sealed interface GlobalHeader extends Properties
    permits VariableHeader, FunctionHeader, IndirectHeader {
  /** The constant that stands for the global's address. */
  Constant address();

  LinkageProperties linking();

  SectionPlacement placement();

  default GlobalSymbol symbol() {
    return (GlobalSymbol) address().value();
  }

  static GlobalHeader of(Operation global) {
    return (GlobalHeader) global.properties();
  }
}

package dev.stride.core.dialect.llvm.global;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;

/** The properties of a global: everything except its initializer, aliasee or body. */
public sealed interface GlobalHeader extends Properties
    permits VariableHeader, FunctionHeader, IndirectHeader {
  /** Returns the constant that operands use to refer to the global. */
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

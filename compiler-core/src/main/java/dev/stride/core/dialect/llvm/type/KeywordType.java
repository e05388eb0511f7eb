package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;

/** The types that are written as one word and have no parameters. */
public enum KeywordType implements Type {
  VOID,
  LABEL,
  METADATA,
  TOKEN,
  X86_AMX
}

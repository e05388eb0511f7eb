/** The values that LLVM constants can have, beyond plain integers and floats. */
package dev.stride.core.dialect.llvm.constant;

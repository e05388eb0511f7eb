/** The constants that are specific to LLVM, such as aggregates and constant expressions. */
package dev.stride.core.dialect.llvm.constant;

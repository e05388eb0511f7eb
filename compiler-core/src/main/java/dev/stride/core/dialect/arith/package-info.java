/** The arith dialect, and the evaluation of constants that other dialects share with it. */
package dev.stride.core.dialect.arith;

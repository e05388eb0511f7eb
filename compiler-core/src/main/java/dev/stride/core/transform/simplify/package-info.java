/** The {@code instsimplify} pass, and the rules that it shares with other LLVM IR passes. */
package dev.stride.core.transform.simplify;

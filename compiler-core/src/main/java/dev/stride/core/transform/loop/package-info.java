/** Puts the loops of LLVM IR into canonical form, and moves code out of them. */
package dev.stride.core.transform.loop;

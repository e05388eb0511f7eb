/** Affine expressions, maps and sets, which are builtin attributes. */
package dev.stride.core.ir.affine;

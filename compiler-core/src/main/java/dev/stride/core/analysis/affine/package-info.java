/** Translates integer and pointer arithmetic into polynomials, in either language. */
package dev.stride.core.analysis.affine;

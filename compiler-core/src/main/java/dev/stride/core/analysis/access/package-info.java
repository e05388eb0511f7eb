/** Analyses the address of an access: the selects that it comes from, and its affine form. */
package dev.stride.core.analysis.access;

/** The affine dialect. */
package dev.stride.core.dialect.affine;

/** The operations of Enzyme-JAX's dialect that turn pointers into memrefs, and its GPU kernels. */
package dev.stride.core.dialect.enzymexla;

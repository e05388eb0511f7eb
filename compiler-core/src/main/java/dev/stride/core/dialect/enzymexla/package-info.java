/** Defines the ops of Enzyme-JAX that cast between pointers and memrefs, and its GPU wrapper. */
package dev.stride.core.dialect.enzymexla;

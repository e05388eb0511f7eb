/** The {@code tensor} dialect. */
package dev.stride.core.dialect.tensor;

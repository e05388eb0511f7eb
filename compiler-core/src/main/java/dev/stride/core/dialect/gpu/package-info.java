/** The {@code gpu} dialect. */
package dev.stride.core.dialect.gpu;

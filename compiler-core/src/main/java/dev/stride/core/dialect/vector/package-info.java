/** The {@code vector} dialect. */
package dev.stride.core.dialect.vector;

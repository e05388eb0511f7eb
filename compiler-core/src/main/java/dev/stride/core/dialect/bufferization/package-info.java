/** The {@code bufferization} dialect. */
package dev.stride.core.dialect.bufferization;

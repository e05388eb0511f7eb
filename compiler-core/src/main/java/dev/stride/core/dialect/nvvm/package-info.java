/** The {@code nvvm} dialect. */
package dev.stride.core.dialect.nvvm;

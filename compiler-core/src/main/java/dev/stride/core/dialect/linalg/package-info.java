/** The {@code linalg} dialect. */
package dev.stride.core.dialect.linalg;

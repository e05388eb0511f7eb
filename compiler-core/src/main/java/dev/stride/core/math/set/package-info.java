/**
 * Sets of integer points, given by linear constraints. Numbers have any size, and all work draws on
 * {@link dev.stride.core.math.set.Steps}.
 */
package dev.stride.core.math.set;

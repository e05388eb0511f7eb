/** The math dialect. */
package dev.stride.core.dialect.math;

/** Defines the vector operations, pointers and copies of PTOAS's {@code pto} dialect. */
package dev.stride.core.dialect.pto;

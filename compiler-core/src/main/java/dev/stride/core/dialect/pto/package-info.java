/** The vector operations of the {@code pto} dialect of PTOAS, with its pointers and copies. */
package dev.stride.core.dialect.pto;

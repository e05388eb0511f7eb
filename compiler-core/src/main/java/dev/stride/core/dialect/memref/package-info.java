/** The memref dialect. */
package dev.stride.core.dialect.memref;

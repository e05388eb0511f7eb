/** The operations of the builtin dialect. */
package dev.stride.core.dialect.builtin;

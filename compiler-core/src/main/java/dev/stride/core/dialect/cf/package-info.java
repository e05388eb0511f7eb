/** The cf dialect. */
package dev.stride.core.dialect.cf;

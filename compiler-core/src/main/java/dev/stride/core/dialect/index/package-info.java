/** The index dialect. */
package dev.stride.core.dialect.index;

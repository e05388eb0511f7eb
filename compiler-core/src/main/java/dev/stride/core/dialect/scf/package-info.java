/** The scf dialect. */
package dev.stride.core.dialect.scf;

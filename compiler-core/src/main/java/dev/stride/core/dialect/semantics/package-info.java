/** Holds the run-time semantics of arithmetic and control flow that all dialects share. */
package dev.stride.core.dialect.semantics;

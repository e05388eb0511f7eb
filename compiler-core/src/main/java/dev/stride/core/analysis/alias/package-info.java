/** Alias analysis for pointers and memrefs, and the safety of moving memory accesses. */
package dev.stride.core.analysis.alias;

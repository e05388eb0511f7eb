/** Recovers the subscripts of arrays from flat address arithmetic. */
package dev.stride.core.analysis.array;

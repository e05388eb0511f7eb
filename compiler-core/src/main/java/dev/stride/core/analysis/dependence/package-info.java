/** Finds which accesses may touch the same byte, and in which iterations. It misses no pair. */
package dev.stride.core.analysis.dependence;

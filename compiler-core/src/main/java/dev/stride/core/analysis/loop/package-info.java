/** Loops, merges and guards, described alike for branches between blocks and for nested regions. */
package dev.stride.core.analysis.structure;

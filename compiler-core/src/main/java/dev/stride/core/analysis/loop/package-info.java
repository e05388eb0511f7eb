/** Loops, merges of values and guards, described alike for branches and for nested regions. */
package dev.stride.core.analysis.loop;

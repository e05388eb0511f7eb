/** Analyses of control flow alone: loops, post-dominance, and where definitions meet. */
package dev.stride.core.analysis.cfg;

/** Analyses of control flow alone: post-dominance, frontiers, regions and reaching definitions. */
package dev.stride.core.analysis.cfg;

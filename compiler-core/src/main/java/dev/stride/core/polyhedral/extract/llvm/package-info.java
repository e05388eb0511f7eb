/**
 * Reads a region of LLVM IR as a static control part: its integers and addresses as polynomials
 * over loop counters and parameters, and its branches as constraints on those.
 */
package dev.stride.core.analysis.scop;

/** Refinement of integer code as a formula in SMT-LIB, and the interface to a solver for it. */
package dev.stride.core.validate.smt;

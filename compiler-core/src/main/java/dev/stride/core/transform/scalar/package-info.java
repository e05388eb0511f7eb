/** Passes that simplify straight-line code and scalar variables. */
package dev.stride.core.transform.scalar;

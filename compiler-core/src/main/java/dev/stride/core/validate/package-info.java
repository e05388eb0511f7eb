/**
 * Translation validation. As in Alive2, the target function (tgt) must refine the source (src).
 * Both are run on generated inputs, and integer code is also put to a solver.
 */
package dev.stride.core.validate;

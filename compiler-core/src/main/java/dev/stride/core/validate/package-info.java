/**
 * Runs two versions of a function on generated inputs, and says whether the second refines the
 * first.
 */
package dev.stride.core.interpret.compare;

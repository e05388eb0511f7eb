/** The pass {@code canonicalize}, and its patterns by subject. Folds are in the dialects. */
package dev.stride.core.transform.canonical;

/** The {@code canonicalize} pass and its patterns. Folds are defined in the dialects. */
package dev.stride.core.transform.canonical;

/** The passes. Each declares a {@code DEFINITION}, which the pipeline's registry lists. */
package dev.stride.core.transform;

/** The passes. Each declares a {@code DEFINITION}, which {@code PassRegistry} lists. */
package dev.stride.core.transform;

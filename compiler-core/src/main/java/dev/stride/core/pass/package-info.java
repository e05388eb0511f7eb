/** Defines passes and pipelines, and runs them with the {@code PassManager}. */
package dev.stride.core.pass;

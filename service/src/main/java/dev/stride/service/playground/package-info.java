/**
 * Serves the playground's pages, scripts and examples. Their sources are in {@code src/main/web}.
 */
package dev.stride.service.playground;

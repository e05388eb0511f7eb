/** What the extractors of both languages share, and what the passes ask of their results. */
package dev.stride.core.polyhedral.extract;

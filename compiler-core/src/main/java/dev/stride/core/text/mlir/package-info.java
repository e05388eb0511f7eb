/** Parses and prints MLIR. Each operation's custom syntax is declared in its dialect. */
package dev.stride.core.text.mlir;

/** Generates loops from a schedule over integer sets. It holds no IR. */
package dev.stride.core.polyhedral.ast;

/** Turns the expressions of scalar evolution back into operations. */
package dev.stride.core.rewrite.expand;

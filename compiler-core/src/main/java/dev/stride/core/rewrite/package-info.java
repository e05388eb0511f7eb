/** Edits the IR: the rewriter, builder and cloner, CFG utilities, and the greedy pattern driver. */
package dev.stride.core.rewrite;

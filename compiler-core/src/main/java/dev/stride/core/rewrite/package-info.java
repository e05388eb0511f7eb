/** What a pass is, what it is given, and how it edits the IR. */
package dev.stride.core.rewrite;

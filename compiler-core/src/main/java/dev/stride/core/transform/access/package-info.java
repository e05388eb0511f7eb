/** Passes that put each access on one buffer, and give it an affine subscript. */
package dev.stride.core.transform.access;

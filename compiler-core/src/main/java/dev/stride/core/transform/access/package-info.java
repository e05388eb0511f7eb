/** Puts each access on one buffer, and gives it an affine subscript. */
package dev.stride.core.transform.access;

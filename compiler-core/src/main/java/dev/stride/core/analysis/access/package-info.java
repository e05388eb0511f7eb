/**
 * Follows the address of an access back: through the choices that pick it, and to an affine form.
 */
package dev.stride.core.analysis.access;

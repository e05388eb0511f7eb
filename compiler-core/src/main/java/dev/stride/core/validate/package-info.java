/**
 * Translation validation by fuzzing. As in Alive2, the target function (tgt) must refine the source
 * (src); unlike Alive2, this runs both on generated inputs and so proves nothing.
 */
package dev.stride.core.validate;

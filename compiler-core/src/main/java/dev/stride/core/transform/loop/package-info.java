/** The loop passes {@code loop-simplify}, {@code lcssa}, {@code licm} and {@code indvars}. */
package dev.stride.core.transform.loop;

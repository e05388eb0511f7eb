/** Passes that print an analysis as opt does, and offer it as data. */
package dev.stride.core.transform.print;

/** Passes that print an analysis, as opt does where it has one, and publish it as data. */
package dev.stride.core.transform.print;

/** The interfaces through which generic code asks an operation what it does, in any dialect. */
package dev.stride.core.ir.interfaces;

/** What the attributes of functions and calls promise, and whether a run keeps those promises. */
package dev.stride.core.validate.attribute;

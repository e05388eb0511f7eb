/** The polyhedral passes, and the printers of their results. */
package dev.stride.core.transform.polyhedral;

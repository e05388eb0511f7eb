/** The passes of the polyhedral pipeline, and the code generation that they share. */
package dev.stride.core.transform.polyhedral;

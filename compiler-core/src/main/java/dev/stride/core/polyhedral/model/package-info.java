/** The polyhedral model of a static control part (SCoP), and its dependences. It holds no IR. */
package dev.stride.core.polyhedral.model;

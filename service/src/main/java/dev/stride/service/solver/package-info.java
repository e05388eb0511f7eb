/** Runs Z3 in child processes, because a fault in native code would end the service. */
package dev.stride.service.solver;

/** Runs compilations on bounded pools under their deadlines, and measures them. */
package dev.stride.service.work;

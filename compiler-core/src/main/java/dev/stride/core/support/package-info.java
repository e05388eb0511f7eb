/** Utilities for every layer: the request's budget, its input, diagnostics and containers. */
package dev.stride.core.support;

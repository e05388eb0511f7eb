/** A Java client of the HTTP API. */
package dev.stride.api.client;

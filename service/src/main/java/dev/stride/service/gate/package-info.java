/**
 * What a request passes on its way to a route: its id and log line, CORS, draining, keys and rates.
 */
package dev.stride.service.gate;

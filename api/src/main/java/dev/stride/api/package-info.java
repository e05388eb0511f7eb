/** The JSON of the HTTP API as records. {@code openapi.yaml} describes each field. */
package dev.stride.api;

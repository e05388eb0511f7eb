/** The routes: reading requests in their three forms, and writing replies in their two. */
package dev.stride.service.http;

/**
 * Reads the text constants of the application's classes, from which routes and files may be named. Imports probe and
 * runtime. Internal: not an API.
 */
@NullMarked
package dev.systally.probe.constant;

import org.jspecify.annotations.NullMarked;

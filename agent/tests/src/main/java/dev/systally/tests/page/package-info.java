/** A service for the page to show. */
@NullMarked
package dev.systally.tests.page;

import org.jspecify.annotations.NullMarked;

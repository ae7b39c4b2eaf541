/**
 * Programs that write logs and files, for the tests of batching to watch from outside. They import only the JDK and the
 * libraries under test. Internal: not an API.
 */
@NullMarked
package dev.systally.tests.files;

import org.jspecify.annotations.NullMarked;

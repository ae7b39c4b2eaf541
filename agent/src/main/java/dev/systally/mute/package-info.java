/**
 * What the bundled Micrometer gets in place of java.util.logging, whose first logger would fix the application's log
 * manager. jar.xml swaps the package's name in the class files, so it must stay as long as the JDK's. Imports nothing.
 */
@NullMarked
package dev.systally.mute;

import org.jspecify.annotations.NullMarked;

/** The command line: arguments in, text or JSON out. Internal: its flags and JSON keys are promised, its classes are not. */
@NullMarked
package io.github.navlab.cli;

import org.jspecify.annotations.NullMarked;

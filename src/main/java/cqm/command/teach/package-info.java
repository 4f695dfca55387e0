/** Lessons: scripts with exercises, and the commands that take a learner through them. */
@NullMarked
package cqm.command.teach;

import org.jspecify.annotations.NullMarked;

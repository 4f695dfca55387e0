/** What running a read and running a write share: the store, and the values of its cells. */
@NullMarked
package cqm.exec;

import org.jspecify.annotations.NullMarked;

/** Resolves queries, writes and hand-made tables against a domain. */
@NullMarked
package cqm.model.resolve.access;

import org.jspecify.annotations.NullMarked;

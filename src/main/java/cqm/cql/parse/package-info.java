/** The tokens, names, terms and constants of plain CQL, and where its statements end. */
@NullMarked
package cqm.cql.parse;

import org.jspecify.annotations.NullMarked;

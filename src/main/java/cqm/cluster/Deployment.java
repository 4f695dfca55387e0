package cqm.cluster;

import cqm.cql.Index;
import cqm.cql.Schema;
import cqm.cql.diff.Change;
import cqm.cql.diff.SchemaDiff;
import java.util.ArrayList;
import java.util.List;

/**
 * A schema beside what a cluster has of it.
 *
 * @param wanted with every keyspace named
 */
public record Deployment(Connection connection, Schema wanted, Schema live, List<Change> changes) {
    public static Deployment of(Connection connection, Schema wanted) {
        Schema live = connection.schema().read(wanted.keyspaceNames());
        return new Deployment(connection, wanted, live, SchemaDiff.between(live, wanted));
    }

    /**
     * The differences that no statement can mend, such as another key. A table that looks like a deployed one under a new
     * name is none: creating it is the first step of a migration.
     */
    public List<Change> conflicts() {
        return changes.stream()
                .filter(change -> change.kind().blocks() && change.kind() != Change.Kind.RENAME)
                .toList();
    }

    public List<Change> changes(Change.Kind kind) {
        return changes.stream().filter(change -> change.kind() == kind).toList();
    }

    public List<Change> missing() {
        return changes(Change.Kind.ADDITION);
    }

    /** Creates what is missing, and returns when it can be used. */
    public void complete(Progress progress) {
        connection
                .schema()
                .create(
                        missing().stream()
                                .flatMap(change -> change.statements().stream())
                                .toList(),
                        progress);
        if (!wanted.indexes().isEmpty() && !missing().isEmpty()) {
            // A new index may have had to take another name.
            List<Index> added = new ArrayList<>(
                    connection.schema().read(wanted.keyspaceNames()).indexes());
            added.removeAll(live.indexes());
            connection.schema().awaitIndexes(added);
        }
    }
}

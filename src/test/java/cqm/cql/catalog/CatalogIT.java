package cqm.cql.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.cluster.TestCluster;
import cqm.cql.Cql;
import cqm.cql.Ddl;
import cqm.text.Diagnostic;
import cqm.text.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Changes whose effect reaches other objects, where the rules are least obvious. Two differences are meant: the catalog
 * lets the type of a partition key gain a field, though 5.0 does not, and no key's type gain a duration.
 */
class CatalogIT {
    private static final String BEFORE = """
            CREATE TYPE ks.a (x int); CREATE TYPE ks.b (x int);  CREATE TYPE ks.c (x int);
            CREATE TYPE ks.outer (b frozen<b>);
            CREATE TABLE ks.t (k int, c frozen<c>, loose a, indexed frozen<outer>, v int, PRIMARY KEY (k, c));
            CREATE INDEX ON ks.t (indexed);
            """;

    private static final List<String> CHANGES = List.of(
            "ALTER TYPE ks.a ADD l list<int>",
            "ALTER TYPE ks.a ADD d duration",
            "ALTER TYPE ks.a RENAME x TO y AND y TO z",
            "ALTER TYPE ks.b ADD d duration",
            "ALTER TYPE ks.b ADD o frozen<outer>",
            "ALTER TYPE ks.c ADD y int",
            "ALTER TABLE ks.t RENAME c TO d AND d TO e",
            "ALTER TABLE ks.t DROP indexed",
            "ALTER TABLE ks.t ADD n counter",
            "DROP TYPE ks.b");

    @Test
    void theServerAcceptsExactlyTheChangesThatWeDo() {
        List<String> disagreements = new ArrayList<>();
        for (String change : CHANGES) {
            String keyspace = TestCluster.freshKeyspace() + ".";
            Ddl.CREATE.of(Cql.schema(BEFORE.replace("ks.", keyspace))).forEach(TestCluster::execute);
            List<String> ours = Cql.catalog(BEFORE + change).diagnostics().stream()
                    .map(Diagnostic::message)
                    .toList();
            List<String> theirs = List.of();
            try {
                TestCluster.execute(change.replace("ks.", keyspace));
            } catch (Refusal refusal) {
                theirs = List.of(refusal.getMessage());
            }
            if (ours.size() != theirs.size()) {
                disagreements.add("\n" + change + ": ours " + ours + ", the server's " + theirs);
            }
        }
        assertThat(disagreements).isEmpty();
    }
}

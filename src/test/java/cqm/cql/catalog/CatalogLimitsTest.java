package cqm.cql.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cqm.cql.Cql;
import cqm.cql.Ddl;
import cqm.cql.Schema;
import cqm.text.Diagnostic;
import cqm.text.Limits;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each limit of docs/schemas.md takes what is at it, and refuses one more. */
class CatalogLimitsTest {
    private static String repeated(int times, IntFunction<String> part) {
        return IntStream.range(0, times).mapToObj(part).collect(joining());
    }

    private static void limitIs(int limit, IntFunction<String> cql) {
        assertThat(Cql.catalog(cql.apply(limit)).diagnostics()).isEmpty();
        assertThat(Cql.catalog(cql.apply(limit + 1)).diagnostics())
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.code()).isEqualTo("limit");
                    assertThat(error.message()).contains("" + limit).hasSizeLessThan(120);
                });
    }

    private static String table(String rest) {
        return "CREATE TABLE t (k int PRIMARY KEY" + rest + ");";
    }

    @Test
    void onTables() {
        limitIs(Limits.CQL_COLUMNS, n -> table(repeated(n - 1, i -> ", v" + i + " int")));
        limitIs(Limits.CQL_NAME_LENGTH, n -> table(", " + "v".repeat(n) + " int"));
        limitIs(
                Limits.KEY_LENGTH,
                n -> "CREATE TABLE t (k int" + repeated(n - 1, i -> ", c" + i + " int") + ", PRIMARY KEY (k"
                        + repeated(n - 1, i -> ", c" + i) + "))");
    }

    @Test
    void onTypes() {
        limitIs(Limits.NESTING, n -> table(", v " + "tuple<".repeat(n) + "int" + ">".repeat(n)));
        limitIs(Limits.DIMENSIONS, n -> table(", v vector<float, " + n + ">"));
        limitIs(Limits.TYPE_PARTS, n -> table(", v tuple<int" + ", int".repeat(n - 2) + ">"));
    }

    @Test
    void onFiles() {
        limitIs(Limits.CQL_STATEMENT_LENGTH, n -> table(" ".repeat(n - table("").length())));
        limitIs(Limits.CQL_STATEMENTS, "USE a;"::repeat);
        assertThat(Cql.catalog("x;".repeat(50_000)).diagnostics())
                .hasSize(Limits.ERRORS + 1)
                .last()
                .matches(error -> error.code().equals("limit"));
    }

    @Test
    void aStatementThatIsSkippedMayBeLonger() {
        String insert = "INSERT INTO t (k) VALUES (0x" + "00".repeat(Limits.CQL_STATEMENT_LENGTH) + ");";
        assertThat(Cql.schema(insert + table("")).tables()).hasSize(1);
    }

    @Test
    void aTypeCannotOutgrowTheLimitsThroughAnother() {
        Catalog catalog = Cql.catalog(repeated(41, i -> "CREATE TYPE u" + i + " (x int);")
                + table(", v frozen<u0>")
                + repeated(80, i -> "ALTER TYPE u" + i / 2 + " ADD f" + i + " frozen<u" + (i / 2 + 1) + ">;"));

        assertThat(catalog.diagnostics())
                .isNotEmpty()
                .allMatch(error -> error.code().equals("limit"));
        assertThat(Cql.schema(String.join(";", Ddl.CREATE.of(catalog.schema()))))
                .isEqualTo(catalog.schema());
    }

    @Test
    void aNumberIsLimitedHoweverItIsWritten() {
        Schema schema = Cql.schema("CREATE TABLE t (k decimal PRIMARY KEY)");

        for (String number : List.of("1e-999999999", "1e999999999", "9".repeat(Limits.CQL_DIGITS + 1))) {
            assertThatThrownBy(() -> Cql.select(schema, "SELECT * FROM t WHERE k = " + number))
                    .hasMessageContaining("at most 10000 digits");
        }
    }

    @Test
    void onlyTheFirstErrorsSearchTheSchemaForAHint() {
        List<Diagnostic> errors = Cql.catalog(
                        "CREATE TABLE orders (k int PRIMARY KEY);" + "DROP TABLE order_s;".repeat(2000))
                .diagnostics();

        assertThat(errors).hasSize(2000);
        assertThat(errors.get(0).hint()).contains("`orders`");
        assertThat(errors.get(1999).hint()).isNull();
    }
}

package cqm.design;

import static org.assertj.core.api.Assertions.assertThat;

import cqm.cql.CqlText;
import cqm.design.layout.TableDesign;
import cqm.design.plan.ClientStep;
import cqm.design.plan.ReadPlan;
import cqm.exec.verify.Verifier;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadPlanTest {
    private static final String SHOP = """
            entity Shop (id uuid key, name text)
            entity Product (id uuid key, name text, price int, weight int, tags set<text>, added timestamp, views counter)
            relate Shop.products 1:n Product.shop
            """;

    private static List<String> plan(String query) {
        return Derived.of(SHOP + "query q: " + query).plan("q");
    }

    @Test
    void aLimitReachesTheServerOnlyWhenNothingDropsOrReordersRows() {
        assertThat(plan("select id from Product where shop.id = ? order by price limit 5"))
                .containsExactly("SELECT id FROM q WHERE shop_id = ? LIMIT 5");
        assertThat(plan("select id from Product where shop.id = ? and price < ? and weight < ? limit 5"))
                .containsExactly("SELECT id, weight FROM q WHERE shop_id = ? AND price < ? | weight < ?", "Limit");
        assertThat(plan("select id from Product where shop.id = ? and price < ? order by weight limit 5"))
                .containsExactly("SELECT id, weight FROM q WHERE shop_id = ? AND price < ?", "Sort", "Limit");
    }

    @Test
    void inIsMergedAndOrIsDeduplicated() {
        assertThat(plan("select id from Product where shop.id = ? or shop.id = ? order by price limit 5"))
                .containsExactly("SELECT id, price FROM q WHERE shop_id = ? LIMIT 5", "Merge", "Limit");
        assertThat(plan("select id from Product where name = ? or price = ?"))
                .containsExactly(
                        "SELECT id FROM q WHERE name = ?", "SELECT id FROM q_by_price WHERE price = ?", "Deduplicate");
    }

    @Test
    void aSecondContainsIsFiltered() {
        assertThat(plan("select id from Product where tags contains ? and tags contains ?"))
                .containsExactly("SELECT id, tags FROM q WHERE tag = ? | tags contains ?");
    }

    @Test
    void onlyAnOpenRangeNeedsADirectory() {
        assertThat(plan("select id from Product where added between ? and ? with bucket day"))
                .containsExactly("SELECT id FROM q WHERE day = ? AND added >= ? AND added <= ?");
        assertThat(plan("select id from Product where added >= ? with bucket day"))
                .containsExactly(
                        "SELECT day FROM q_buckets WHERE shard = ? AND day >= ?",
                        "SELECT id FROM q WHERE day = ? AND added >= ?");
    }

    @Test
    void aLookupRunsAfterTheLimit() {
        assertThat(plan("select shop.name from Product where name = ? limit 3 with lookup shop"))
                .containsExactly(
                        "SELECT shop_id FROM q WHERE name = ? LIMIT 3", "SELECT name FROM shops WHERE id = ?", "Join");
    }

    @Test
    void aCounterHasATableOfItsOwn() {
        assertThat(plan("select views from Product where id = ?")).containsExactly("SELECT views FROM q WHERE id = ?");
        assertThat(plan("select name, views from Product where id = ?"))
                .containsExactly(
                        "SELECT name, id FROM q WHERE id = ?",
                        "SELECT views FROM product_counters WHERE id = ?",
                        "Join");
    }

    @Test
    void anIndexPrefersATableWhosePartitionTheQueryNames() {
        Derived derived = Derived.of(SHOP + """
                query by_id: select name from Product where id = ?
                query by_shop: select name from Product where shop.id = ?
                query local: select id from Product where shop.id = ? and price > ? with use index
                query global: select id from Product where tags contains ? with use index
                """);
        assertThat(derived.plan("local")).containsExactly("SELECT id FROM by_shop WHERE shop_id = ? AND price > ?");
        assertThat(derived.plan("global")).containsExactly("SELECT id FROM by_id WHERE tags CONTAINS ?");
        assertThat(derived.design().tables())
                .extracting(TableDesign::indexed)
                .containsExactly(List.of("tags"), List.of("price"));
    }

    @Test
    void anIndexOnElementsIsNotAskedForAWholeCollection() {
        assertThat(plan("select id from Product where tags = ? and tags contains ? with use index"))
                .containsExactly("SELECT id, tags FROM products WHERE tags CONTAINS ? | tags = ?");
    }

    @Test
    void aLaterPageIsOneExactSliceForEachOrderTerm() {
        ReadPlan plan = Derived.of(SHOP
                        + "query q: select id from Product where shop.id = ? order by price desc limit 5 with paged")
                .query("q")
                .plan();
        assertThat(((ClientStep.Resume) plan.steps().get(0)).reads())
                .extracting(read -> CqlText.of(read.select()))
                .containsExactly(
                        "SELECT id, price FROM q WHERE shop_id = ? AND price = ? AND id < ? LIMIT 5",
                        "SELECT id, price FROM q WHERE shop_id = ? AND price < ? LIMIT 5");
    }

    @Test
    void givenTablesAreJoinedInTheClient() {
        String tables = SHOP + """
                set derive off
                table products: select name, price from Product key ((id))
                table by_shop: select id from Product key ((shop.id), id)
                """;
        assertThat(Derived.of(tables + "query q: select name from Product where shop.id = ? and price > ?")
                        .plan("q"))
                .containsExactly(
                        "SELECT id FROM by_shop WHERE shop_id = ?",
                        "SELECT name, id, price FROM products WHERE id = ? | price > ?",
                        "Join");
        assertThat(Derived.of(tables + "query q: select weight from Product where id = ?")
                        .problem())
                .isEqualTo("the given tables lack `weight`");
    }

    @Test
    void aTableWithOtherRowsCannotBeUsed() {
        assertThat(Derived.of(SHOP + """
                table products: select shop.name from Product key ((shop.id), id)
                query q: select name from Shop where id = ? with use products
                """).problem()).isEqualTo("`products` does not have one row for each Shop");
    }

    @Test
    void theBranchesOfAnOrOverGivenTablesShareTheirJoin() {
        Derived derived = Derived.of("""
                entity Doctor (id uuid key, name text)
                entity Visit (id uuid key, ward text, day date)
                relate Doctor.visits 1:n Visit.doctor
                set derive off
                table doctors: select name from Doctor key ((id))
                table by_ward: select doctor.id from Visit key ((ward), id)
                table by_day: select doctor.id from Visit key ((day), id)
                query q: select id, doctor.name from Visit where ward = ? or day = ?
                """);
        assertThat(derived.plan("q"))
                .containsExactly(
                        "SELECT id, doctor_id FROM by_ward WHERE ward = ?",
                        "SELECT id, doctor_id FROM by_day WHERE day = ?",
                        "SELECT name, id FROM doctors WHERE id = ?",
                        "Deduplicate",
                        "Join");
        assertThat(Verifier.inMemory(derived.design(), 1).run().failures()).isEmpty();
    }

    @Test
    void theTableOfAnOptionalChildDoesNotSpeakForItsParent() {
        String tables = """
        entity User (id int key)
        entity Account (number int key)
        entity Card (id int key, label text)
        relate User.account 1:1 Account.user
        relate Account.card 1:1 Card.account
        set derive off
        table users: select id from User key ((id))
        table cards: select label, account.number from Card key ((account.user.id))
        """;
        String query = "query q: select account.card.label from User where account.number = ?";
        assertThat(Derived.of(tables + query).design().problems())
                .extracting(Problem::code)
                .containsExactly("unservable");
        Derived served = Derived.of(tables + "table accounts: select number from Account key ((user.id))\n" + query);
        assertThat(served.design().problems()).isEmpty();
        assertThat(Verifier.inMemory(served.design(), 1).run().failures()).isEmpty();
    }
}

package cqm.advice.review;

import cqm.advice.Finding;
import cqm.advice.check.Check;
import cqm.advice.check.Checks;
import cqm.advice.check.QueryUse;
import cqm.advice.check.TableUse;
import cqm.advice.check.Unservable;
import cqm.advice.check.WriteUse;
import cqm.design.Design;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.WritePlan;
import cqm.model.HandTable;
import cqm.model.Keyspace;
import cqm.model.PlainModel;
import cqm.model.Query;
import cqm.model.QueryOptions;
import cqm.model.Settings;
import cqm.model.Write;
import cqm.reuse.Lineup;
import cqm.reuse.Postings;
import cqm.reuse.Postings.Letter;
import cqm.reuse.Turn;
import cqm.text.Cancellation;
import cqm.text.Name;
import cqm.text.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reviews one design after another, judging again only what is new or has new neighbours. Keep one for a session. */
public final class Reviewer {
    // What a finding is about, in the order in which those of one code stand.
    private static final int PROBLEM = 0;
    private static final int QUERY = 1;
    private static final int WRITE = 2;
    private static final int TABLE = 3;

    private final Lineup<QueryPlan, QueryPlan> queries = new Lineup<>();
    private final Lineup<WritePlan, WriteUse> writes = new Lineup<>();
    private final Lineup<TableDesign, TableDesign> tables = new Lineup<>();
    private final Postings<TableDesign, QueryUse> readers = new Postings<>();
    private final Postings<TableDesign, WriteUse.Touch> writers = new Postings<>();
    private final Postings<Severity, Finding> findings = new Postings<>();

    /** The queries with an {@code after}, and the query that it named when they were judged. */
    private final IdentityHashMap<QueryPlan, @Nullable Query> followers = new IdentityHashMap<>();

    private Settings settings = Settings.DEFAULT;
    private TableUse.@Nullable Surroundings surroundings;

    /** Every finding, the design's problems included. */
    public Review review(Design design) {
        List<Finding> problems = new ArrayList<>();
        design.problems()
                .forEach(problem ->
                        problems.add(Unservable.of(problem, design.model().settings())));
        report(this, PROBLEM, 0, problems);
        reviewQueries(design);
        Set<TableDesign> withNewReaders = readers.takeStirred();
        reviewWrites(design, withNewReaders);
        reviewTables(design, withNewReaders);
        List<Finding> all = new ArrayList<>();
        for (Severity severity : Severity.values()) {
            all.addAll(findings.contents(severity));
        }
        return new Review(Collections.unmodifiableList(all), List.of());
    }

    private void reviewQueries(Design design) {
        if (!design.model().settings().equals(settings)) {
            settings = design.model().settings();
            queries.update(List.of(), this::forget, (plan, rank) -> plan);
        }
        queries.update(design.queries(), this::forget, (plan, rank) -> {
            judge(plan, rank, null);
            if (plan.query().options().find(QueryOptions.After.class).isPresent()) {
                followers.put(plan, null);
            }
            return plan;
        });
        if (!followers.isEmpty()) {
            Map<Name, Query> byName = new HashMap<>();
            design.model().queries().forEach(query -> byName.put(query.name(), query));
            followers.replaceAll((plan, known) -> {
                Query earlier = byName.get(plan.query()
                        .options()
                        .find(QueryOptions.After.class)
                        .orElseThrow()
                        .query());
                if (earlier != known) {
                    judge(plan, queries.rankOf(plan), earlier);
                }
                return earlier;
            });
        }
    }

    private void judge(QueryPlan plan, long rank, @Nullable Query earlier) {
        QueryUse use = new QueryUse(plan, settings, earlier);
        List<Letter<TableDesign, QueryUse>> reads = new ArrayList<>();
        use.tables().forEach(table -> reads.add(new Letter<>(table, new Turn(0, rank, 0), use)));
        readers.post(plan, reads);
        report(plan, QUERY, rank, judge(use, Check::onQuery));
    }

    private void forget(QueryPlan plan) {
        followers.remove(plan);
        readers.post(plan, List.of());
        findings.post(plan, List.of());
    }

    private void reviewWrites(Design design, Set<TableDesign> withNewReaders) {
        Map<WriteUse, Long> due = new HashMap<>();
        IdentityHashMap<Write, WriteUse> left = new IdentityHashMap<>();
        writes.update(design.writes(), use -> left.put(use.write(), use), (plan, rank) -> {
            WriteUse known = left.remove(plan.write());
            WriteUse use = known == null ? new WriteUse(plan, readers::contents) : known.replanned(plan);
            List<Letter<TableDesign, WriteUse.Touch>> touches = new ArrayList<>();
            use.touches()
                    .forEach(touch ->
                            touches.add(new Letter<>(touch.table(), new Turn(0, rank, touches.size()), touch)));
            writers.post(use, touches);
            due.put(use, rank);
            return use;
        });
        left.values().forEach(this::forget);
        for (TableDesign table : withNewReaders) {
            writers.to(table)
                    .forEach(letter ->
                            due.put(letter.content().write(), letter.turn().rank()));
        }
        due.forEach((use, rank) -> report(use, WRITE, rank, judge(use, Check::onWrite)));
    }

    private void forget(WriteUse write) {
        writers.post(write, List.of());
        findings.post(write, List.of());
    }

    private void reviewTables(Design design, Set<TableDesign> withNewReaders) {
        Set<TableDesign> due = Collections.newSetFromMap(new IdentityHashMap<>());
        tables.update(design.tables(), table -> findings.post(table, List.of()), (table, rank) -> {
            due.add(table);
            return table;
        });
        due.addAll(withNewReaders);
        due.addAll(writers.takeStirred());
        TableUse.Surroundings around = surroundingsOf(design);
        if (!around.equals(surroundings)) {
            surroundings = around;
            due.addAll(design.tables());
        }
        Map<Name, HandTable> declarations = new HashMap<>();
        design.model().tables().forEach(table -> declarations.put(table.name(), table));
        for (TableDesign table : due) {
            if (tables.contains(table) && table.purpose() != TableDesign.Purpose.DIRECTORY) {
                HandTable declaration = table.purpose() == TableDesign.Purpose.HAND_MADE
                        ? declarations.get(Name.of(table.name()))
                        : null;
                TableUse use =
                        new TableUse(table, readers.contents(table), writers.contents(table), declaration, around);
                report(table, TABLE, tables.rankOf(table), judge(use, Check::onTable));
            }
        }
    }

    private TableUse.Surroundings surroundingsOf(Design design) {
        int unreadLessRead = 0;
        for (TableDesign table : design.model().plain() == PlainModel.NONE ? List.<TableDesign>of() : design.tables()) {
            if (table.purpose() == TableDesign.Purpose.PLAIN) {
                unreadLessRead += readers.to(table).isEmpty() ? 1 : -1;
            }
        }
        Keyspace keyspace = design.model().keyspace();
        return new TableUse.Surroundings(
                settings,
                keyspace == null ? null : keyspace.nodes(),
                !design.queries().isEmpty(),
                unreadLessRead <= 0);
    }

    /** Puts findings in their places: gravest first, then by kind, then in the order of the design. */
    private void report(Object subject, int about, long rank, List<Finding> found) {
        List<Letter<Severity, Finding>> letters = new ArrayList<>(found.size());
        for (Finding finding : found) {
            Turn turn = new Turn(Checks.rank(finding.code()) * (TABLE + 1) + about, rank, letters.size());
            letters.add(new Letter<>(finding.severity(), turn, finding));
        }
        findings.post(subject, letters);
    }

    private static <T> List<Finding> judge(T use, BiFunction<Check, T, Optional<Finding>> question) {
        Cancellation.check();
        List<Finding> found = new ArrayList<>();
        for (Check check : Checks.ALL) {
            question.apply(check, use).ifPresent(found::add);
        }
        return found;
    }
}

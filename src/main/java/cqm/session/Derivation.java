package cqm.session;

import cqm.advice.Finding;
import cqm.advice.Subject;
import cqm.advice.review.Expectations;
import cqm.advice.review.Review;
import cqm.design.Design;
import cqm.design.layout.TableDesign;
import cqm.model.Entity;
import cqm.model.resolve.Resolution;
import cqm.model.resolve.fault.Fault;
import cqm.syntax.Declaration;
import cqm.syntax.DeclarationId;
import cqm.text.Diagnostic;
import cqm.text.Name;
import cqm.text.Severity;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some declarations, and all that follows from them. */
public final class Derivation {
    /**
     * Why a declaration is not in the design.
     *
     * @param waiting whether it lacks only something that may yet be declared
     */
    public record Trouble(Declaration declaration, boolean waiting, List<Diagnostic> diagnostics) {
        public boolean saysSameAs(Trouble other) {
            return messages().equals(other.messages());
        }

        private List<String> messages() {
            return diagnostics.stream().map(Diagnostic::fullMessage).toList();
        }
    }

    private final Resolution resolution;
    private final Design design;
    private final Review review;
    private final List<Diagnostic> remarks;
    private final Map<DeclarationId, Trouble> troubles = new LinkedHashMap<>();
    private @Nullable Map<DeclarationId, Declaration> byId;
    private @Nullable Map<Name, Entity> entities;
    private @Nullable Map<Name, TableDesign> tables;

    /** @param remarks what there is to say of plain CQL and of TTLs */
    Derivation(Resolution resolution, Design design, Review review, List<Diagnostic> remarks) {
        this.resolution = resolution;
        this.design = design;
        this.review = review;
        this.remarks = remarks;
        for (Fault fault : resolution.faults()) {
            Declaration declaration = fault.declaration();
            troubles.computeIfAbsent(
                    declaration.id(),
                    id -> new Trouble(
                            declaration,
                            resolution.isWaiting(declaration),
                            resolution.faultsOf(declaration).stream()
                                    .map(Fault::diagnostic)
                                    .toList()));
        }
    }

    /** Derives from nothing, outside any session. */
    public static Derivation of(List<Declaration> declarations) {
        return new Deriver().derive(declarations);
    }

    public Resolution resolution() {
        return resolution;
    }

    public List<Declaration> declarations() {
        return resolution.declarations();
    }

    public Design design() {
        return design;
    }

    public Review review() {
        return review;
    }

    public List<Diagnostic> remarks() {
        return remarks;
    }

    /** In declaration order. */
    public Collection<Trouble> troubles() {
        return Collections.unmodifiableCollection(troubles.values());
    }

    public Optional<Trouble> trouble(Declaration declaration) {
        return Optional.ofNullable(troubles.get(declaration.id()));
    }

    public boolean works(Declaration declaration) {
        return !troubles.containsKey(declaration.id());
    }

    /** The mistakes in a declaration itself, as opposed to what it waits for. */
    public List<Diagnostic> errorsOf(Declaration declaration) {
        Span span = declaration.span();
        return Stream.concat(
                        trouble(declaration).filter(trouble -> !trouble.waiting()).stream()
                                .flatMap(trouble -> trouble.diagnostics().stream()),
                        remarks.stream()
                                .filter(remark -> remark.severity() == Severity.ERROR
                                        && remark.span().source() == span.source()))
                .toList();
    }

    /** The name that commands know it by. */
    public Name nameOf(Declaration declaration) {
        return declaration instanceof Declaration.KeyspaceDecl keyspace
                ? keyspace.name().name()
                : resolution.nameOf(declaration);
    }

    /** The declarations of every kind that have this name. */
    public List<Declaration> named(Name name) {
        return declarations().stream()
                .filter(declaration -> nameOf(declaration).equals(name))
                .toList();
    }

    public Optional<Declaration> find(DeclarationId id) {
        if (byId == null) {
            byId = index(declarations(), Declaration::id);
        }
        return Optional.ofNullable(byId.get(id));
    }

    public Optional<Entity> entity(Name name) {
        if (entities == null) {
            entities = index(design.model().domain().entities(), Entity::name);
        }
        return Optional.ofNullable(entities.get(name));
    }

    private Optional<TableDesign> table(Name name) {
        if (tables == null) {
            tables = index(design.tables(), table -> Name.of(table.name()));
        }
        return Optional.ofNullable(tables.get(name));
    }

    private static <K, V> Map<K, V> index(List<V> items, Function<V, K> key) {
        Map<K, V> index = new HashMap<>();
        items.forEach(item -> index.putIfAbsent(key.apply(item), item));
        return index;
    }

    /** The declaration that a finding's subject stands for. */
    public Optional<Declaration> declarationOf(Subject subject) {
        Name name = subject.name();
        return switch (subject.kind()) {
            case QUERY -> resolution.find(DeclarationId.Kind.QUERY, name);
            case WRITE -> resolution.find(DeclarationId.Kind.WRITE, name);
            case TABLE -> resolution.find(DeclarationId.Kind.TABLE, name);
            case ENTITY -> resolution.find(DeclarationId.Kind.ENTITY, name).or(() -> relationOfLink(name));
        };
    }

    private Optional<Declaration> relationOfLink(Name link) {
        return declarations().stream()
                .filter(declaration -> declaration instanceof Declaration.RelateDecl relation
                        && relation.isManyToMany()
                        && resolution.referencesOf(relation).stream()
                                .anyMatch(end -> end.holder().name().equals(link)))
                .findFirst();
    }

    /** A finding at the first of its subjects that has a place; a derived table's is that of its first user. */
    public Notice notice(Finding finding) {
        for (Subject subject : finding.subjects()) {
            Optional<Span> place = declarationOf(subject).map(Declaration::span);
            if (place.isEmpty() && subject.kind() == Subject.Kind.TABLE) {
                place = table(subject.name()).flatMap(this::placeOf);
            } else if (place.isEmpty() && subject.kind() == Subject.Kind.QUERY) {
                place = design.model().plain().placeOfSelect(subject.name());
            }
            if (place.isPresent()) {
                return Notice.of(finding, place.get());
            }
        }
        return Notice.of(finding, null);
    }

    private Optional<Span> placeOf(TableDesign table) {
        if (table.purpose() == TableDesign.Purpose.PLAIN) {
            return Optional.ofNullable(
                    design.model().plain().places().get(table.table().name()));
        }
        return table.users().stream()
                .findFirst()
                .flatMap(user -> resolution
                        .find(DeclarationId.Kind.QUERY, user)
                        .or(() -> resolution.find(DeclarationId.Kind.WRITE, user)))
                .map(Declaration::span);
    }

    /** What {@code expect} and {@code allow} come to, if the model is finished. */
    public List<Diagnostic> verdicts() {
        return Expectations.judge(design, review, remarks, declarations());
    }

    /** All that is wrong if the model is finished: what still waits is then an error. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        for (Trouble trouble : troubles.values()) {
            List<String> subject = List.of(nameOf(trouble.declaration()).text());
            trouble.diagnostics().forEach(diagnostic -> notices.add(Notice.of(diagnostic, subject)));
        }
        Stream.concat(remarks.stream(), verdicts().stream())
                .forEach(diagnostic -> notices.add(Notice.of(diagnostic, List.of())));
        review.findings().forEach(finding -> notices.add(notice(finding)));
        return notices;
    }
}

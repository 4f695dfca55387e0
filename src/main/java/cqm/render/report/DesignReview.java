package cqm.render.report;

import cqm.advice.Finding;
import cqm.advice.Subject;
import cqm.advice.review.Review;
import cqm.cql.Column;
import cqm.cql.Ddl;
import cqm.design.Design;
import cqm.design.layout.TableDesign;
import cqm.design.shape.Reason;
import cqm.design.shape.Slot;
import cqm.design.size.Figures;
import cqm.model.Keyspace;
import cqm.render.TableLabels;
import cqm.render.Wording;
import cqm.render.diagram.EntityPicture;
import cqm.render.diagram.Picture;
import cqm.render.diagram.TablePicture;
import cqm.render.export.CqlDocument;
import cqm.render.notice.DiagnosticView;
import cqm.render.notice.NoticeView;
import cqm.render.size.Section;
import cqm.render.size.SizeOverview;
import cqm.render.size.SizeSheet;
import cqm.render.terminal.Style;
import cqm.session.Derivation;
import cqm.session.Notice;
import cqm.text.Cancellation;
import cqm.text.Name;
import cqm.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The document that a design is reviewed from: what is wrong first, then the pictures, then the detail. */
public final class DesignReview {
    private record Chapter(String title, Runnable content) {
        String anchor() {
            return Page.anchor(title);
        }
    }

    private final Page page;
    private final Derivation derivation;
    private final Design design;
    private final List<Notice> notices;
    private final Anchors anchors;
    private final TableLabels labels;

    private DesignReview(Page page, Derivation derivation, List<Notice> notices) {
        this.page = page;
        this.derivation = derivation;
        this.design = derivation.design();
        this.notices = notices;
        this.anchors = new Anchors(design);
        this.labels = new TableLabels(design);
    }

    public static String html(Derivation derivation, List<Notice> notices) {
        return new DesignReview(new HtmlPage(title(derivation.design())), derivation, notices).write();
    }

    public static String markdown(Derivation derivation, List<Notice> notices) {
        return new DesignReview(new MarkdownPage(), derivation, notices).write();
    }

    private static String title(Design design) {
        Keyspace keyspace = design.model().keyspace();
        return "Design review" + (keyspace == null ? "" : ": " + keyspace.name());
    }

    private String write() {
        page.heading(1, title(design), "");
        page.paragraph(Phrase.of(summary()));
        List<Chapter> chapters = chapters();
        page.paragraph(Phrase.list(chapters.stream()
                .map(chapter -> Phrase.link(chapter.title(), chapter.anchor()))
                .toList()));
        for (Chapter chapter : chapters) {
            page.heading(2, chapter.title(), chapter.anchor());
            chapter.content().run();
        }
        return page.finish();
    }

    private String summary() {
        String found = NoticeView.count(notices.stream().map(Notice::severity).toList());
        return Figures.count(design.tables().size(), "table") + " for "
                + Figures.count(design.queries().size(), "query") + " and "
                + Figures.count(design.writes().size(), "write") + ", with " + (found.isEmpty() ? "no findings" : found)
                + ".";
    }

    private List<Chapter> chapters() {
        Review review = derivation.review();
        PlanPages plans = new PlanPages(page, derivation, anchors);
        List<Chapter> chapters = new ArrayList<>();
        if (!notices.isEmpty()) {
            chapters.add(new Chapter("Findings", this::findings));
        }
        if (!review.accepted().isEmpty()) {
            chapters.add(new Chapter("Accepted findings", () -> accepted(review.accepted())));
        }
        for (Picture picture : List.of(EntityPicture.of(design.model().domain()), TablePicture.of(design, review))) {
            if (!picture.isEmpty()) {
                chapters.add(new Chapter(picture.title(), () -> page.picture(picture)));
            }
        }
        if (!design.tables().isEmpty()) {
            chapters.add(new Chapter("Sizes", () -> sections(SizeOverview.of(design), 3)));
            chapters.add(new Chapter("Tables", () -> design.tables().forEach(this::table)));
        }
        if (!design.queries().isEmpty()) {
            chapters.add(new Chapter("Reads", () -> design.queries().forEach(plans::read)));
        }
        if (!design.writes().isEmpty()) {
            chapters.add(new Chapter("Writes", () -> design.writes().forEach(plans::write)));
        }
        if (!design.tables().isEmpty()) {
            chapters.add(new Chapter(
                    "Schema", () -> page.code("sql", CqlDocument.schema(design.schema(), Ddl.CREATE))));
        }
        return chapters;
    }

    private void findings() {
        List<List<Phrase>> rows = new ArrayList<>();
        for (Notice notice :
                notices.stream().sorted(Comparator.comparing(Notice::severity)).toList()) {
            Finding finding = notice.finding();
            Span span = notice.span();
            Phrase where = finding != null
                    ? subjects(finding)
                    : Phrase.of(
                            span == null || !notice.subjects().isEmpty()
                                    ? Wording.list(notice.subjects())
                                    : DiagnosticView.place(span));
            rows.add(List.of(
                    Phrase.of(Style.of(notice.severity()), Wording.of(notice.severity())),
                    Phrase.of(Style.KEY, notice.code()),
                    where,
                    Phrase.message(notice.fullMessage()),
                    Phrase.message(
                            finding == null || finding.fixes().isEmpty()
                                    ? ""
                                    : finding.fixes().get(0).description())));
        }
        page.filledColumns(List.of("level", "code", "about", "finding", "fix"), rows);
    }

    private void accepted(List<Review.Accepted> accepted) {
        List<List<Phrase>> rows = new ArrayList<>();
        for (Review.Accepted each : accepted) {
            Finding finding = each.finding();
            rows.add(List.of(
                    Phrase.of(Style.KEY, finding.code()),
                    subjects(finding),
                    Phrase.message(finding.message()),
                    each.reason().isBlank() ? Phrase.of(Style.FAINT, "none given") : Phrase.of(each.reason())));
        }
        page.filledColumns(List.of("code", "about", "finding", "reason"), rows);
    }

    /** Its own declaration, and its tables. The other queries of a shared table could be hundreds. */
    private Phrase subjects(Finding finding) {
        Set<Name> seen = new HashSet<>();
        return Phrase.list(finding.subjects().stream()
                .filter(subject -> subject == finding.at() || subject.kind() == Subject.Kind.TABLE)
                .filter(subject -> seen.add(subject.name()))
                .map(anchors::link)
                .toList());
    }

    private void table(TableDesign table) {
        Cancellation.check();
        page.heading(3, "Table " + labels.name(table), anchors.of(Subject.of(table)));
        List<Phrase> facts = new ArrayList<>();
        labels.purpose(table).ifPresent(purpose -> facts.add(Phrase.of(purpose)));
        if (!table.users().isEmpty()) {
            facts.add(Phrase.of("serves ")
                    .plus(Phrase.list(table.users().stream().map(anchors::user).toList())));
        }
        page.paragraph(Phrase.list(facts)
                .plus(facts.isEmpty() ? "key " : "; key ")
                .plus(Style.CODE, Wording.key(table.table())));
        table.size().summary().ifPresent(size -> page.paragraph(Phrase.of(size)));
        page.filledColumns(
                List.of("column", "type", "key", "holds", "placed by", "why"),
                table.shape().slots().stream().map(slot -> column(table, slot)).toList());
        page.folded("How its size is worked out", () -> sections(SizeSheet.of(table, design), 4));
    }

    private static List<Phrase> column(TableDesign table, Slot slot) {
        Column column = table.table().column(slot.name()).orElseGet(slot::column);
        Reason reason = slot.reason();

        return List.of(
                Phrase.of(Style.CODE, column.name()),
                Phrase.of(Style.CODE, column.type().toString()),
                Phrase.of(Style.KEY, Wording.mark(table, column)),
                Phrase.of(
                        table.purpose() == TableDesign.Purpose.PLAIN
                                ? ""
                                : Wording.holds(table.shape(), slot.content())),
                Phrase.of(Style.CODE, reason.clause()),
                Phrase.message(Wording.why(reason)));
    }

    private void sections(List<Section> sections, int level) {
        for (Section section : sections) {
            if (!section.title().isEmpty()) {
                page.heading(level, section.title().replace("`", ""), "");
            }
            page.table(section.rows());
            section.remarks().forEach(remark -> page.paragraph(Phrase.message(remark)));
        }
    }
}

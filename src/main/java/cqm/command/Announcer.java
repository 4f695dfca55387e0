package cqm.command;

import cqm.advice.Finding;
import cqm.design.size.Figures;
import cqm.render.Wording;
import cqm.render.design.ChangeView;
import cqm.render.design.DeclarationWords;
import cqm.render.design.Feedback;
import cqm.render.notice.FindingSummary;
import cqm.render.notice.NoticeView;
import cqm.render.terminal.Output;
import cqm.render.terminal.Style;
import cqm.session.Derivation;
import cqm.session.Notice;
import cqm.session.Session;
import cqm.syntax.Declaration;
import cqm.text.Diagnostic;
import cqm.text.Name;
import cqm.text.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Remembers what the user has been told of the model, and tells them what has changed since. */
final class Announcer {
    /** More new findings than this are summarized at the console. */
    private static final int MOST_FINDINGS = 8;

    private static final int MOST_TROUBLES = 3;

    private final Session session;
    private final Output out;
    private final Failures failures;
    private final Context context;
    private Session.Mark answered;
    private boolean inFull;
    /** Null until the first change, which spares the first prompt the classes that derive. */
    private @Nullable Derivation told;

    private Map<String, Finding> toldFindings = new LinkedHashMap<>();
    private @Nullable Name unfinished;
    private boolean holdsBack;

    Announcer(Context context, Session session) {
        this.context = context;
        this.session = session;
        this.out = context.out();
        this.failures = context.failures;
        this.answered = session.mark();
    }

    boolean isBehind() {
        return !session.isAt(answered);
    }

    /** Takes back the edits that have not been answered. */
    void takeBack() {
        session.returnTo(answered);
    }

    /** Never summarizes, however much has changed. */
    void tellInFull() {
        inFull = true;
    }

    /** In the next answer, keeps back the warnings about a query whose {@code where} may be still to come. */
    void spare(Name query) {
        unfinished = query;
    }

    /** Tells of findings that were kept back, unless the user is about to see them. */
    void release(boolean seen) {
        if (holdsBack && seen) {
            session.review().findings().forEach(finding -> toldFindings.put(finding.identity(), finding));
            holdsBack = false;
        } else if (holdsBack) {
            findings(session.derivation());
        }
    }

    /** @param overdue the declarations that may wait no longer, and are errors if they do */
    void announce(Predicate<Declaration> overdue) {
        Derivation now = session.derivation();
        Derivation before = !isBehind() ? now : told == null ? Derivation.of(List.of()) : told;
        told = now;
        answered = session.mark();
        boolean said = now != before
                && new ChangeView(
                                answers(),
                                context.feedback(),
                                inFull ? Integer.MAX_VALUE : ChangeView.SCREENFUL,
                                before,
                                now)
                        .print();
        said |= troubles(before, now, overdue);
        failures.showDeferred();
        said |= remarks(before, now);
        if (now != before && !findings(now) && !said) {
            answers().line(Style.FAINT, "the design is unchanged");
        }
    }

    private Output answers() {
        return context.feedback() == Feedback.SILENT ? Output.discarding() : out;
    }

    /** Of the declarations that an edit to another has changed for the worse, only the first few are shown. */
    private boolean troubles(Derivation before, Derivation now, Predicate<Declaration> overdue) {
        int shown = 0;
        List<String> waiting = new ArrayList<>();
        List<String> broken = new ArrayList<>();
        for (Derivation.Trouble trouble : now.troubles()) {
            Declaration declaration = trouble.declaration();
            boolean edited = before.find(declaration.id()).orElse(null) != declaration;
            boolean late = trouble.waiting() && overdue.test(declaration);
            if (!edited
                    && !late
                    && before.trouble(declaration).filter(trouble::saysSameAs).isPresent()) {
                continue;
            }
            String title = DeclarationWords.title(now, declaration);
            boolean worked = !edited && before.works(declaration);
            boolean crowded = !edited && !inFull && shown >= MOST_TROUBLES;
            if (trouble.waiting() && !late) {
                if (worked || crowded) {
                    waiting.add(title);
                    continue;
                }
                NoticeView.printWaiting(answers(), title, trouble.diagnostics());
            } else if (crowded) {
                broken.add(title);
            } else {
                fail(trouble, worked ? title + " no longer works: " : "");
            }
            shown++;
        }
        NoticeView.printWaiting(answers(), waiting);
        if (!broken.isEmpty()) {
            String message = "the same edit broke " + Wording.some(broken, MOST_TROUBLES) + "; `list` shows why";
            failures.ofModel(new Notice(Severity.ERROR, "not-working", message, null, null, List.of(), null));
        }
        return shown + waiting.size() > 0;
    }

    private void fail(Derivation.Trouble trouble, String lead) {
        for (Diagnostic cause : trouble.diagnostics()) {
            failures.ofModel(new Notice(
                    cause.severity(),
                    cause.code(),
                    lead + cause.message(),
                    cause.span(),
                    cause.hint(),
                    List.of(),
                    null));
        }
    }

    private boolean remarks(Derivation before, Derivation now) {
        boolean said = false;
        Set<Diagnostic> old = new HashSet<>(before.remarks());
        for (Diagnostic remark : now == before ? List.<Diagnostic>of() : now.remarks()) {
            if (!old.contains(remark)) {
                said = true;
                tell(Notice.of(remark, List.of()));
            }
        }
        return said;
    }

    private boolean findings(Derivation now) {
        Map<String, Finding> current = new LinkedHashMap<>();
        List<Notice> fresh = new ArrayList<>();
        List<String> spared = new ArrayList<>();
        for (Finding finding : now.review().findings()) {
            String identity = finding.identity();
            Finding earlier = toldFindings.get(identity);
            if (earlier == null && finding.severity() != Severity.ERROR && isAbout(finding, unfinished)) {
                spared.add(finding.severity() == Severity.WARNING ? finding.code() : "");
                continue;
            }
            current.put(identity, finding);
            if (earlier == null || earlier.severity() != finding.severity()) {
                fresh.add(now.notice(finding));
            }
        }
        toldFindings.keySet().removeAll(current.keySet());
        now.review()
                .accepted()
                .forEach(accepted -> toldFindings.remove(accepted.finding().identity()));
        List<Finding> resolved = toldFindings.values().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .toList();
        NoticeView.printResolved(answers(), resolved);
        toldFindings = current;
        tellAll(fresh);
        holdsBack = !spared.isEmpty();
        unfinished = null;
        spared.removeIf(String::isEmpty);
        if (!spared.isEmpty()) {
            answers()
                    .indented(2)
                    .line(
                            Style.FAINT,
                            "add `where ...` on the next line, or expect the warning " + Wording.list(spared));
        }
        return !resolved.isEmpty() || !fresh.isEmpty();
    }

    private static boolean isAbout(Finding finding, @Nullable Name query) {
        return query != null
                && finding.subjects().stream()
                        .anyMatch(subject -> subject.name().equals(query));
    }

    /** Errors are always told. Where there are several findings, notes are only counted. */
    private void tellAll(List<Notice> fresh) {
        List<Notice> lesser = new ArrayList<>();
        for (Notice notice : fresh) {
            if (notice.severity() == Severity.ERROR) {
                tell(notice);
            } else {
                lesser.add(notice);
            }
        }
        List<Notice> warnings = lesser.stream()
                .filter(notice -> notice.severity() == Severity.WARNING)
                .toList();
        int notes = lesser.size() - warnings.size();
        if (warnings.size() > MOST_FINDINGS && !inFull) {
            FindingSummary.print(answers(), lesser);
        } else if (notes > 0
                && context.feedback() != Feedback.VERBOSE
                && (notes > 2 || context.feedback() == Feedback.CONCISE)) {
            warnings.forEach(this::tell);
            answers().line(Style.FAINT, Figures.count(notes, "note") + "; `warnings` shows every finding");
        } else {
            lesser.forEach(this::tell);
        }
    }

    private void tell(Notice notice) {
        if (notice.severity() == Severity.ERROR) {
            failures.ofModel(notice);
        } else if (context.feedback() == Feedback.CONCISE) {
            out.unwrapped(NoticeView.line(notice).truncate(out.width()));
        } else {
            NoticeView.print(answers(), notice);
        }
    }
}

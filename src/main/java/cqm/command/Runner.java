package cqm.command;

import static java.util.Objects.requireNonNull;

import cqm.cql.catalog.CqlFile;
import cqm.design.size.Figures;
import cqm.render.terminal.Output;
import cqm.session.Edit;
import cqm.session.Notice;
import cqm.session.Spelling;
import cqm.syntax.Declaration;
import cqm.syntax.DeclarationId;
import cqm.syntax.Script;
import cqm.syntax.Statement;
import cqm.text.Diagnostic;
import cqm.text.Refusal;
import cqm.text.Severity;
import cqm.text.Source;
import cqm.text.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs statements in order. Declarations that follow one another are derived and answered together. */
final class Runner {
    private static final int MOST_NESTED_FILES = 32;
    private static final int MOST_NESTED_RUNS = 1_000;

    private final Context context;
    private final Failures failures;
    private final Mode mode;
    private final Deque<ScriptFile> running = new ArrayDeque<>();
    private final Set<Source> unjudged = new HashSet<>();
    private @Nullable Span command;
    private final Set<Path> filesRun = new LinkedHashSet<>();
    private @Nullable Source lastParsed;
    private Script lastScript = new Script(List.of(), List.of(), false);
    private int nestedRuns;
    private boolean exiting;

    Runner(Context context, Failures failures, Mode mode) {
        this.context = context;
        this.failures = failures;
        this.mode = mode;
    }

    /** The innermost file that is running; null for what is typed. */
    @Nullable
    ScriptFile file() {
        return running.peek();
    }

    /** The place of the running command. */
    @Nullable
    Span command() {
        return command;
    }

    /** Ends the file that is running, or else the session. */
    void exit() {
        exiting = true;
    }

    boolean hasExited() {
        return exiting;
    }

    Script parse(ScriptFile file) {
        if (!file.isCql()) {
            return context.parser().parse(file.source());
        }
        List<Statement> statements = new ArrayList<>();
        CqlFile cql = CqlFile.read(file.source());
        cql.statements().forEach(span -> statements.add(new Statement.Cql(span, null)));
        return new Script(statements, cql.diagnostics(), false);
    }

    Set<Path> filesRun() {
        return filesRun;
    }

    void runFile(ScriptFile file) {
        unjudged.add(file.source());
        if (file.path() != null) {
            filesRun.add(file.path());
        }
        run(file, parse(file));
    }

    /** A script is stepped through part by part, so its parse is kept. */
    void runPart(ScriptFile file, Span part) {
        if (lastParsed != file.source()) {
            lastScript = parse(file);
            lastParsed = file.source();
        }
        Predicate<Span> within = span -> span.start() >= part.start() && span.start() <= part.end();
        run(
                file,
                new Script(
                        lastScript.statements().stream()
                                .filter(statement -> within.test(statement.span()))
                                .toList(),
                        lastScript.diagnostics().stream()
                                .filter(error -> within.test(error.span()))
                                .toList(),
                        false));
    }

    private void run(ScriptFile file, Script script) {
        nestedRuns = running.isEmpty() ? 0 : nestedRuns + 1;
        if (nestedRuns > MOST_NESTED_RUNS) {
            throw new Refusal(
                    "past-limit", "one script opens at most " + Figures.exact(MOST_NESTED_RUNS) + " files in all");
        }
        for (ScriptFile open : running) {
            if (file.path() != null && file.path().equals(open.path())) {
                List<String> chain = new ArrayList<>();
                running.descendingIterator()
                        .forEachRemaining(each -> chain.add(each.source().name()));
                chain.add(file.source().name());
                throw new Refusal("open-cycle", "files open each other in a cycle: " + String.join(" -> ", chain));
            }
        }
        if (running.size() == MOST_NESTED_FILES) {
            throw new Refusal("past-limit", "files open others at most " + MOST_NESTED_FILES + " deep");
        }
        running.push(file);
        try {
            run(script);
        } finally {
            running.pop();
            exiting = false;
        }
    }

    /** At the end of the outermost files, nothing of theirs may still wait, and their expectations must hold. */
    void judge() {
        if (mode != Mode.MODEL_ONLY) {
            announce(declaration -> unjudged.contains(declaration.span().source()));
            for (Diagnostic verdict : context.session().derivation().verdicts()) {
                if (verdict.severity() == Severity.ERROR
                        && unjudged.contains(verdict.span().source())) {
                    failures.ofModel(Notice.of(verdict, List.of()));
                }
            }
            context.attachments().forEach(attachment -> guarded(() -> attachment.afterFile(context)));
        }
        unjudged.clear();
    }

    void run(Script script) {
        run(script, () -> {});
    }

    void run(Script script, Runnable beforeLast) {
        int left = script.statements().size();
        Deque<Diagnostic> errors = new ArrayDeque<>(script.diagnostics());
        RepeatedRelationships relationships = new RepeatedRelationships();
        for (Statement statement : script.statements()) {
            if (exiting) {
                return;
            }
            context.checkCancelled();
            while (!errors.isEmpty()
                    && errors.getFirst().span().start() < statement.span().end()) {
                report(errors.removeFirst());
            }
            relationships.follow(statement).ifPresent(failures::defer);
            if (--left == 0) {
                beforeLast.run();
            }
            run(statement);
        }
        errors.forEach(this::report);
    }

    private void report(Diagnostic diagnostic) {
        if (diagnostic.severity() == Severity.ERROR) {
            failures.defer(diagnostic);
        } else {
            failures.note(diagnostic);
            context.remark(diagnostic.message());
        }
    }

    private void run(Statement statement) {
        if (statement instanceof Statement.Command call) {
            perform(call.name(), call.arguments(), call.span());
        } else if (statement instanceof Statement.Continuation) {
            failures.defer(Diagnostic.error(
                    "syntax", "there is no statement here for this line to continue", statement.span()));
        } else if (statement instanceof Statement.Cql cql && isSelect(cql)) {
            perform("explain", cql.span(), cql.span());
        } else {
            Edit edit = editOf(statement);
            if (edit != null) {
                context.session().edit(label(edit, statement), List.of(edit));
            }
        }
    }

    /** A declaration is known by the text that the session keeps of it. */
    static String label(Edit edit, Statement written) {
        return Spelling.headline(edit instanceof Edit.Declare declare ? declare.declaration() : written);
    }

    private boolean isSelect(Statement.Cql cql) {
        ScriptFile file = file();
        return (file == null || !file.isCql()) && Spelling.startsWith(cql, "select");
    }

    /** What a statement does to the model; null if it is not a declaration. */
    @Nullable
    Edit editOf(Statement statement) {
        if (statement instanceof Statement.Cql cql && !isSelect(cql)) {
            DeclarationId dropped = cql.drops();
            boolean declared = dropped != null
                    && context.session()
                            .find(dropped)
                            .filter(old -> !(old instanceof Declaration.KeyspaceDecl keyspace)
                                    || Spelling.startsWith(
                                            cql,
                                            "drop keyspace "
                                                    + keyspace.name().name().folded()))
                            .isPresent();
            return declared
                    ? new Edit.Drop(requireNonNull(dropped))
                    : new Edit.Declare(context.session().number(cql));
        }
        return statement instanceof Declaration declaration ? new Edit.Declare(declaration) : null;
    }

    private void perform(String name, Span arguments, Span span) {
        Command called = context.commands().find(name).orElseThrow();
        if (mode == Mode.MODEL_ONLY && called.kind() != Command.Kind.EDITS) {
            return;
        }
        announce();
        Span outer = command;
        command = span;
        try {
            guarded(() -> {
                if (called.kind() == Command.Kind.EFFECTS) {
                    context.requireEffects(
                            called.group() == Command.Group.CLUSTER ? "reaches a cluster" : "writes a file");
                }
                called.action()
                        .run(context, new Arguments(called, context.commands().options(called), arguments));
            });
        } finally {
            command = outer;
        }
        announce();
        context.out().flush();
    }

    /** Turns whatever goes wrong into an error message. Cancelling ends the files that are running too. */
    void guarded(Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            if (refusal.isCancelled() && !running.isEmpty()) {
                throw refusal;
            }
            failures.ofCommand(refusal.code(), refusal.getMessage(), command);
        } catch (Output.Broken broken) {
            throw broken;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
            Refusal refusal = Failures.unexpected(fault);
            failures.ofCommand(refusal.code(), refusal.getMessage(), command);
        }
    }

    void announce() {
        if (mode != Mode.MODEL_ONLY && context.announcer().isBehind()) {
            announce(declaration -> false);
        }
        failures.showDeferred();
    }

    private void announce(Predicate<Declaration> overdue) {
        if (derives()) {
            guarded(() -> context.announcer().announce(overdue));
        }
    }

    /** Edits from which no design can be derived are taken back, so that the session goes on working. */
    boolean derives() {
        int errors = failures.count();
        guarded(context.session()::derivation);
        if (failures.count() > errors) {
            context.announcer().takeBack();
        }
        return failures.count() == errors;
    }
}

package cqm.command;

import static java.util.Objects.requireNonNull;

import cqm.advice.review.Review;
import cqm.design.Design;
import cqm.design.layout.TableDesign;
import cqm.design.plan.QueryPlan;
import cqm.design.plan.WritePlan;
import cqm.render.Wording;
import cqm.render.design.Feedback;
import cqm.render.notice.DiagnosticView;
import cqm.render.terminal.Output;
import cqm.session.Edit;
import cqm.session.Notice;
import cqm.session.Session;
import cqm.syntax.parse.Parser;
import cqm.text.Diagnostic;
import cqm.text.Name;
import cqm.text.Refusal;
import cqm.text.Severity;
import cqm.text.Span;
import cqm.text.Suggestions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a command can see and do. */
public final class Context {
    /** A model with all that belongs to it. */
    private record Desk(Session session, Workspace files, Announcer announcer, Typing typing) {}

    final Failures failures;
    final Runner runner;

    private final Commands commands;
    private final Parser parser;
    private final Output out;
    private final User user;
    private final Mode mode;
    private final Desk own;
    private Desk desk;
    private Feedback feedback = Feedback.NORMAL;
    private final Map<Class<?>, Attachment> attachments = new LinkedHashMap<>();

    Context(Commands commands, Output out, Output err, User user, Mode mode) {
        this.commands = commands;
        this.parser = new Parser(commands.names());
        this.out = out;
        this.user = user;
        this.mode = mode;
        this.failures = new Failures(out, err);
        this.runner = new Runner(this, failures, mode);
        this.own = newDesk();
        this.desk = own;
    }

    private Desk newDesk() {
        Session session = new Session();
        Announcer announcer = new Announcer(this, session);
        return new Desk(session, new Workspace(this, session), announcer, new Typing(this, session, announcer));
    }

    Announcer announcer() {
        return desk.announcer();
    }

    Typing typing() {
        return desk.typing();
    }

    /** Puts the user's model, with its history and files, out of reach, and goes on with an empty one. */
    public void setAside() {
        desk = newDesk();
    }

    /** Goes back to the user's own model. */
    public void bringBack() {
        desk = own;
    }

    /** The user's own session, even while it is set aside. */
    public Session ownSession() {
        return own.session();
    }

    public Workspace ownFiles() {
        return own.files();
    }

    public Session session() {
        return desk.session();
    }

    public Design design() {
        return session().design();
    }

    public Review review() {
        return session().review();
    }

    public Commands commands() {
        return commands;
    }

    /** A parser that knows this session's commands. */
    public Parser parser() {
        return parser;
    }

    public Workspace files() {
        return desk.files();
    }

    public Output out() {
        return out;
    }

    public User user() {
        return user;
    }

    public Feedback feedback() {
        return feedback;
    }

    public void setFeedback(Feedback level) {
        feedback = level;
    }

    /** Says what a command did, unless feedback is silent. */
    public void remark(String text) {
        if (feedback != Feedback.SILENT) {
            out.line(text);
        }
    }

    /** Runs work, and tells nothing but errors of what it changes. */
    public void quietly(Runnable work) {
        Feedback level = feedback;
        feedback = Feedback.SILENT;
        try {
            work.run();
            runner.announce();
        } finally {
            feedback = level;
        }
    }

    /** Everything that is wrong: the statements that failed in this run or entry, then the model as it stands. */
    public List<Notice> notices() {
        runner.derives();
        return Stream.concat(failures.ofStatements().stream(), session().derivation().notices().stream())
                .toList();
    }

    /** Makes edits as one undo step, and shows what changed. */
    public void edit(String label, List<Edit> edits) {
        session().edit(label, edits);
        runner.announce();
    }

    /**
     * Runs the statements in a part of a script, under the rules for files. Each is an undo step of its own.
     *
     * @param file where the script came from, for the paths in it; null if from no file
     * @return whether they ran without error
     */
    public boolean run(Span part, @Nullable Path file) {
        int errors = failures.count();
        runner.runPart(new ScriptFile(part.source(), file), part);
        runner.announce();
        return failures.count() == errors;
    }

    /** Another session, empty and silent, with the same commands. */
    public Interpreter scratch(Mode scratchMode) {
        return new Interpreter(commands, Output.discarding(), Output.discarding(), User.ABSENT, scratchMode);
    }

    /** Ends the file that is running, or else the session. */
    public void exit() {
        runner.exit();
    }

    /** Reports a diagnostic with its place. An error fails the command. */
    public void report(Diagnostic diagnostic) {
        if (diagnostic.severity() == Severity.ERROR) {
            failures.ofStatement(diagnostic);
        } else {
            DiagnosticView.print(out, diagnostic);
        }
    }

    /** Reports an error at the running command and fails it, but lets it go on. To stop, throw a {@code Refusal}. */
    public void fail(String code, String message) {
        failures.ofCommand(code, message, runner.command());
    }

    /** False if the running command stands in a file and {@code --effects} was not given. */
    public boolean allowsEffects() {
        return mode == Mode.EFFECTS || (mode == Mode.GUARDED && runner.file() == null);
    }

    /** @param what such as {@code writes a file} or {@code reaches a cluster} */
    public void requireEffects(String what) {
        if (!allowsEffects()) {
            throw new Refusal(
                    "needs-effects",
                    "this command " + what + ", which a script may do only if cqm is started with --effects");
        }
    }

    /** Ctrl-C interrupts the thread. Long loops call this, which then throws the refusal that ends the command. */
    public void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw Refusal.cancelled();
        }
    }

    /** A path as typed: {@code ~} is the home folder, and in a file a relative path starts at that file's folder. */
    public Path path(String typed) {
        try {
            if (typed.equals("~") || typed.startsWith("~/")) {
                return Path.of(
                        System.getenv().getOrDefault("HOME", System.getProperty("user.home")), typed.substring(1));
            }
            ScriptFile file = runner.file();
            Path within = file == null ? null : file.path();
            return within == null ? Path.of(typed) : within.resolveSibling(typed);
        } catch (InvalidPathException e) {
            throw new Refusal(TextFiles.UNREADABLE, "`" + typed + "` is not a file name: " + e.getReason());
        }
    }

    /** The session's attachment of this kind, made on first use and closed when the session ends. */
    public <T extends Attachment> T attachment(Class<T> kind, Supplier<T> maker) {
        if (!attachments.containsKey(kind)) {
            attachments.put(kind, maker.get());
        }
        return kind.cast(requireNonNull(attachments.get(kind)));
    }

    /** The attachments made so far, oldest first. */
    public List<Attachment> attachments() {
        return List.copyOf(attachments.values());
    }

    public Optional<QueryPlan> findQuery(String name) {
        Name wanted = Name.of(name);
        return design().queries().stream()
                .filter(plan -> plan.query().name().equals(wanted))
                .findFirst();
    }

    public Optional<WritePlan> findWrite(String name) {
        Name wanted = Name.of(name);
        return design().writes().stream()
                .filter(plan -> plan.write().name().equals(wanted))
                .findFirst();
    }

    /** The table of this name, with or without its keyspace, or else the one that serves the query of this name. */
    public Optional<TableDesign> findTable(String name) {
        return design().tables().stream()
                .filter(table -> table.name().equalsIgnoreCase(name)
                        || name.equalsIgnoreCase(table.table().name().keyspace() + "." + table.name()))
                .findFirst()
                .or(() -> findQuery(name).map(QueryPlan::table));
    }

    public QueryPlan query(String name) {
        return findQuery(name).orElseThrow(() -> unknown("query", name, Choices.queries()));
    }

    public TableDesign table(String name) {
        return findTable(name).orElseThrow(() -> unknown("table", name, Choices.tables()));
    }

    /** The refusal for a name that was not found, with "did you mean", or with why its declaration is not working. */
    public Refusal unknown(String what, String name, Choices known) {
        for (Notice notice : session().derivation().notices()) {
            if (notice.severity() == Severity.ERROR
                    && !notice.subjects().isEmpty()
                    && Name.of(notice.subjects().get(0)).equals(Name.of(name))) {
                return new Refusal(
                        "not-working", "`" + name + "` is declared, but does not work yet: " + notice.fullMessage());
            }
        }
        List<String> names = known.offer(this, "").stream()
                .map(Choices.Choice::word)
                .distinct()
                .toList();
        String hint = Suggestions.didYouMean(name, names);
        String others =
                names.isEmpty() ? "" : "; there " + (names.size() == 1 ? "is only " : "are ") + Wording.some(names, 5);
        return new Refusal(
                "unknown-name", "there is no " + what + " `" + name + "`" + (hint == null ? others : "; " + hint));
    }
}

package cqm.command.core;

import cqm.command.Arguments;
import cqm.command.Choices;
import cqm.command.Command;
import cqm.command.Context;
import cqm.design.layout.TableDesign;
import cqm.render.Wording;
import cqm.render.design.DeclarationWords;
import cqm.render.design.TableView;
import cqm.render.notice.NoticeView;
import cqm.render.terminal.Output;
import cqm.render.terminal.Style;
import cqm.render.terminal.Text;
import cqm.session.Derivation;
import cqm.session.Spelling;
import cqm.syntax.Declaration;
import cqm.syntax.DeclarationId;
import cqm.text.Name;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** {@code list} and {@code show}. */
final class Listing {
    private Listing() {}

    static Command list() {
        String[] kinds = Arrays.stream(DeclarationId.Kind.values())
                .map(DeclarationId.Kind::label)
                .toArray(String[]::new);
        return Command.declare("list [KIND]", Command.Group.LOOK, Command.Kind.LOOKS, "show the declarations")
                .help("""
                        Shows the declarations as they were written, and marks those that are waiting or have an error. KIND narrows it to one kind.

                            list query""")
                .completes(Choices.words(kinds))
                .runs(Listing::list);
    }

    static Command show() {
        return Command.declare(
                        "show [KIND] NAME",
                        Command.Group.LOOK,
                        Command.Kind.LOOKS,
                        "show a declaration and what comes of it")
                .help("""
                        Shows one declaration, with its relationships, its table or what it is waiting for. A relationship goes by its name, or by `Entity.role`.

                            show Hotel
                            show query hotels""")
                .completes(Lookup.names().or(Choices.tables()), Lookup.names())
                .runs(Listing::show);
    }

    private static void list(Context context, Arguments arguments) {
        Optional<DeclarationId.Kind> kind = arguments
                .atMost(1)
                .optional(0)
                .map(word -> Arrays.stream(DeclarationId.Kind.values())
                        .filter(each -> Name.of(word).equals(Name.of(each.label()))
                                || Name.of(word).equals(Name.of(each.label()).plural())
                                || (each == DeclarationId.Kind.RELATE
                                        && Name.fold(word).startsWith("relation")))
                        .findFirst()
                        .orElseThrow(() -> arguments.misuse(
                                "`" + word + "` is not a kind of declaration, such as `entity` or `query`")));
        Derivation derivation = context.session().derivation();
        List<Declaration> listed = derivation.declarations().stream()
                .filter(declaration -> kind.isEmpty() || declaration.id().kind() == kind.get())
                .toList();
        if (listed.isEmpty()) {
            context.out().line("nothing " + (kind.isEmpty() ? "" : "of that kind ") + "is declared yet");
        }
        listed.forEach(declaration -> source(context.out(), derivation, declaration));
    }

    private static void source(Output out, Derivation derivation, Declaration declaration) {
        for (String line : Spelling.of(declaration).lines().toList()) {
            out.message(Text.of(line));
        }
        derivation
                .trouble(declaration)
                .ifPresent(trouble -> out.indented(2)
                        .hanging(
                                Text.of(
                                        trouble.waiting() ? Style.NOTE : Style.ERROR,
                                        trouble.waiting() ? "# waiting: " : "# error: "),
                                Text.of(trouble.diagnostics().get(0).fullMessage())));
    }

    private static void show(Context context, Arguments arguments) {
        Derivation derivation = context.session().derivation();
        String name = arguments.word(0);
        Optional<TableDesign> table = arguments.count() == 1 || name.equalsIgnoreCase("table")
                ? context.names().findTable(arguments.word(arguments.count() - 1))
                : Optional.empty();
        if (table.isPresent()
                && derivation
                        .named(Name.of(arguments.word(arguments.count() - 1)))
                        .isEmpty()) {
            showTable(context, table.get());
            return;
        }
        for (Declaration declaration : Lookup.all(context, arguments, arguments.count())) {
            source(context.out(), derivation, declaration);
            if (derivation.works(declaration)) {
                consequences(context, derivation, declaration);
            }
        }
    }

    private static void consequences(Context context, Derivation derivation, Declaration declaration) {
        Output out = context.out().indented(2);
        Name name = derivation.nameOf(declaration);
        switch (declaration.id().kind()) {
            case ASSUME -> context.names().findTable(name.text()).ifPresent(table -> showTable(context, table));
            case RELATE -> out.line(DeclarationWords.meaning(derivation, declaration));
            case ENTITY ->
                derivation.declarations().stream()
                        .filter(other -> other instanceof Declaration.RelateDecl relation
                                && derivation.works(relation)
                                && (relation.left().entity().name().equals(name)
                                        || relation.right().entity().name().equals(name)))
                        .forEach(relation -> out.message(Text.of(DeclarationWords.meaning(derivation, relation))));
            case QUERY -> context.names().findQuery(name.text()).ifPresent(plan -> showTable(context, plan.table()));
            case TABLE -> context.names().findTable(name.text()).ifPresent(table -> showTable(context, table));
            case WRITE ->
                context.names()
                        .findWrite(name.text())
                        .ifPresent(plan -> out.line("changes "
                                + Wording.list(plan.tables().stream()
                                        .map(TableDesign::name)
                                        .toList())));
            default -> {}
        }
        derivation.review().findings().stream()
                .filter(finding -> finding.names().contains(name.text()))
                .forEach(finding -> NoticeView.print(context.out(), derivation.notice(finding)));
    }

    private static void showTable(Context context, TableDesign table) {
        TableView.print(
                context.out(),
                Text.EMPTY,
                context.design(),
                table,
                TableView.costs(context.design()).apply(table));
    }
}

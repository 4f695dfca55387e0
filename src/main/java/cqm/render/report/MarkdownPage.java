package cqm.render.report;

import static java.util.stream.Collectors.joining;

import cqm.render.Markup;
import cqm.render.diagram.MermaidDocument;
import cqm.render.diagram.Picture;
import cqm.render.terminal.Text;
import java.util.ArrayList;
import java.util.List;

/** GitHub's Markdown, with the diagrams in Mermaid. It holds no HTML, which many viewers would show as it is written. */
final class MarkdownPage implements Page {
    private static final String SPECIAL = "\\`*_[]<>|~&#$!@";

    private final List<String> blocks = new ArrayList<>();

    @Override
    public void heading(int level, String text, String anchor) {
        blocks.add("#".repeat(level) + " " + escape(text));
    }

    @Override
    public void paragraph(Phrase text) {
        blocks.add(block(text));
    }

    @Override
    public void table(List<String> header, List<List<Phrase>> rows) {
        if (header.isEmpty()) {
            blocks.add(rows.stream().map(MarkdownPage::bullet).collect(joining("\n")));
            return;
        }
        List<String> lines = new ArrayList<>(List.of(row(header), "|" + "---|".repeat(header.size())));
        rows.forEach(cells ->
                lines.add(row(cells.stream().map(cell -> inline(cell, true)).toList())));
        blocks.add(String.join("\n", lines));
    }

    /** Markdown has no table without a header. */
    private static String bullet(List<Phrase> cells) {
        List<Phrase> filled =
                cells.stream().filter(cell -> !cell.runs().isEmpty()).toList();
        Phrase rest = Phrase.list(filled.stream().skip(1).toList());
        return "- "
                + (filled.isEmpty()
                        ? ""
                        : block(filled.get(0)
                                .plus(filled.size() > 1 ? ": " : "")
                                .plus(rest)));
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    @Override
    public void items(List<Item> items) {
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            String number = (i + 1) + ". ";
            blocks.add(number + block(item.text()));
            if (!item.code().isEmpty()) {
                blocks.add(fenced("sql", item.code()).indent(number.length()).stripTrailing());
            }
            if (!item.after().runs().isEmpty()) {
                blocks.add(" ".repeat(number.length()) + block(item.after()));
            }
        }
    }

    @Override
    public void code(String language, String text) {
        blocks.add(fenced(language, text));
    }

    @Override
    public void picture(Picture picture) {
        paragraph(Phrase.of(picture.legend()));
        picture.pages(MermaidDocument.LARGEST_PAGE).forEach(page -> code("mermaid", MermaidDocument.of(List.of(page))));
    }

    /** Markdown cannot fold, and a review that showed every sum would be too long to read. */
    @Override
    public void folded(String summary, Runnable content) {}

    @Override
    public String finish() {
        return String.join("\n\n", blocks) + "\n";
    }

    private static String fenced(String language, String text) {
        String fence = quotes(text, 3);
        return text.lines()
                .map(line -> Text.of(line).toString())
                .collect(joining("\n", fence + language + "\n", "\n" + fence));
    }

    /** A run of backquotes that the text does not have. */
    private static String quotes(String text, int fewest) {
        String quotes = "`".repeat(fewest);
        while (text.contains(quotes)) {
            quotes += "`";
        }
        return quotes;
    }

    /** At the start of a block, a few more characters would make it a list or code. */
    private static String block(Phrase phrase) {
        return inline(phrase, false).stripLeading().replaceFirst("^(?=[-+])|(?<=^\\d{1,9})(?=[.)] )", "\\\\");
    }

    private static String inline(Phrase phrase, boolean inTable) {
        StringBuilder markdown = new StringBuilder();
        for (Phrase.Run run : phrase.runs()) {
            markdown.append(
                    switch (run.style()) {
                        case CODE -> span(Text.of(run.text()).toString(), inTable);
                        case STRONG, KEY, ERROR, WARNING ->
                            "**" + escape(run.text().strip()) + "**";
                        // Viewers make anchors from the headings' words, so only such an anchor can be linked to.
                        default ->
                            !run.anchor().isEmpty() && run.anchor().equals(Page.anchor(run.text()))
                                    ? "[" + escape(run.text()) + "](#" + run.anchor() + ")"
                                    : escape(run.text());
                    });
        }
        return markdown.toString();
    }

    private static String span(String code, boolean inTable) {
        if (inTable && code.contains("|")) {
            return escape(code);
        }
        String quotes = quotes(code, 1);
        String space = quotes.length() > 1 ? " " : "";
        return quotes + space + code + space + quotes;
    }

    private static String escape(String text) {
        String shown = Text.of(text).toString();
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < shown.length(); i++) {
            boolean link = shown.startsWith("://", i)
                    || (shown.charAt(i) == '.' && shown.regionMatches(true, i - 3, "www", 0, 3));
            if (link || (SPECIAL.indexOf(shown.charAt(i)) >= 0 && !Markup.isInnerUnderscore(shown, i))) {
                escaped.append('\\');
            }
            escaped.append(shown.charAt(i));
        }
        return escaped.toString();
    }
}

package cqm.command.help;

import cqm.command.Topic;
import cqm.command.files.TextFiles;
import java.util.ArrayList;
import java.util.List;

/**
 * The help on every code that is not a finding's. In the resource, a paragraph is a {@code # heading}, or a line of
 * {@code codes: summary} with the page's text below it.
 */
final class ErrorPages {
    private ErrorPages() {}

    static List<Topic> all() {
        List<Topic> pages = new ArrayList<>();
        String section = "";
        for (String paragraph : TextFiles.bundled("help", "errors.txt").text().split("\\R{2,}+", -1)) {
            if (paragraph.startsWith("# ")) {
                section = paragraph.substring(2);
                continue;
            }
            String[] headAndText = paragraph.split("\\R", 2);
            String[] codesAndSummary = headAndText[0].split(": ", 2);
            for (String code : codesAndSummary[0].split(" ", -1)) {
                pages.add(new Topic(code, section, codesAndSummary[1], headAndText[1]));
            }
        }
        return pages;
    }
}

#include "core/workflows/study/report_files.h"

#include "core/engine/base/text.h"

#include <QChar>
#include <QString>
#include <algorithm>
#include <map>
#include <string>

namespace swarmseg {
namespace {

constexpr const char* styleSheet = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2126; background: #fff; max-width: 72rem; margin: 2rem auto; padding: 0 1.25rem }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid #d8dce1 }
.setup, footer { color: #5b626b; font-size: .9rem }
.verdict, .failure { padding: .6rem 1rem; border-left: 4px solid #1f6fd0; background: #eef4fc }
.failure { border-color: #d63a3a; background: #fdeeee }
details { margin: .75rem 0; overflow-x: auto }
summary { font-weight: 600; cursor: pointer }
table { border-collapse: collapse; margin: .5rem 0; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #e6e9ed }
th { border-bottom-color: #8b929b }
th:first-child, td:first-child { text-align: left }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(30rem, 100%), 1fr)); gap: 1rem; align-items: start }
img { width: 100% }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr)); gap: 1rem; margin: 1rem 0 }
figure { margin: 0; font-size: .85rem }
h3 { margin-bottom: 0 }
footer { margin: 3rem 0 }
)";

std::string inHtml(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

std::string inMarkdown(const std::string& text)
{
    return join(text, "", [](char letter) {
        const bool special = std::string_view(R"(\`*_[]<>|&#)").contains(letter);
        return (special ? "\\" : "") + std::string(1, letter == '\n' ? ' ' : letter);
    });
}

std::string latexOfLetter(char32_t letter)
{
    static const std::map<char32_t, std::string> commands{{'\\', R"(\textbackslash{})"},
                                                          {'~', R"(\textasciitilde{})"},
                                                          {'^', R"(\textasciicircum{})"},
                                                          {'<', R"(\textless{})"},
                                                          {'>', R"(\textgreater{})"},
                                                          {'|', R"(\textbar{})"},
                                                          {'\n', " "},
                                                          {U'µ', R"($\mu$)"},
                                                          {U'×', R"($\times$)"},
                                                          {U'ß', R"(\ss{})"}};
    if (commands.contains(letter)) {
        return commands.at(letter);
    }
    const QString text = QString::fromUcs4(&letter, 1);
    if (letter < 0x80 ||
        (letter >= U'À' && letter <= U'ÿ' && QChar::decompositionTag(letter) == QChar::Canonical)) {
        return (QString("#$%&_{}").contains(text) ? "\\" : "") + text.toStdString();
    }
    // pdfLaTeX stops at a letter that it has no font for, so it gets the number. Only the engines that read
    // Unicode know \Umathcode.
    return QString(R"(\ifdefined\Umathcode %1\else[U+%2]\fi{})")
        .arg(text, QString::number(letter, 16).toUpper())
        .toStdString();
}

std::string inLatex(const std::string& text)
{
    return join(QString::fromStdString(text).normalized(QString::NormalizationForm_C).toStdU32String(), "",
                latexOfLetter);
}

std::string element(const std::string& tag, const std::string& content, const std::string& attributes = "")
{
    return "<" + tag + attributes + ">" + content + "</" + tag + ">\n";
}

std::string paragraphs(const std::vector<std::string>& texts, const std::string& kind)
{
    return join(texts, "", [&](const std::string& text) {
        return element("p", inHtml(text), " class=\"" + kind + "\"");
    });
}

std::string htmlImage(const std::string& description, const std::string& type, const QByteArray& content)
{
    return "<img alt=\"" + inHtml(description) + "\" src=\"data:image/" + type + ";base64," +
           content.toBase64().toStdString() + "\">\n";
}

std::string htmlTable(const TextTable& table, bool open)
{
    const std::string rows = join(table.rows, "", [&](const auto& row) {
        return element("tr", join(row, "", [&](const std::string& cell) {
                           return element(&row == table.rows.data() ? "th" : "td", inHtml(cell));
                       }));
    });
    return element("details", element("summary", inHtml(table.title)) + element("table", rows),
                   open ? " open" : "");
}

std::string htmlPictures(const std::vector<ReportPicture>& pictures)
{
    const std::string figures = join(pictures, "", [](const ReportPicture& picture) {
        return element("figure", htmlImage(picture.caption, "png", picture.png) +
                                     element("figcaption", inHtml(picture.caption)));
    });
    return pictures.empty()
               ? ""
               : element("h3", "The median runs") + element("div", figures, " class=\"pictures\"");
}

/// The parts of a note that it has, each with its heading.
std::vector<std::pair<std::string, std::string>> partsOf(const MethodNote& note)
{
    std::vector<std::pair<std::string, std::string>> parts{{"Parameters", note.parameters},
                                                           {"References", join(note.source.references, " ")},
                                                           {"Departures", join(note.source.departures, " ")}};
    std::erase_if(parts, [](const auto& part) { return part.second.empty(); });
    return parts;
}

std::string methodsInMarkdown(const Report& report)
{
    return "## Methods\n\n" + join(report.setup, "\n\n", inMarkdown) + "\n" +
           join(report.methods, "", [](const MethodNote& note) {
               return "\n### " + inMarkdown(note.title) + "\n\n" +
                      join(partsOf(note), "", [](const auto& part) {
                          return "- **" + part.first + ":** " + inMarkdown(part.second) + "\n";
                      });
           });
}

std::string methodsInLatex(const Report& report)
{
    return join(report.methods, "", [](const MethodNote& note) {
        return "\n\\paragraph{" + inLatex(note.title) + "}\n" + join(partsOf(note), "", [](const auto& part) {
                   return "\\emph{" + part.first + ":} " + inLatex(part.second) + "\n";
               });
    });
}

/// The first, and those that are marked as main.
std::vector<TextTable> mainTablesOf(const ReportSection& section)
{
    std::vector<TextTable> tables{section.tables.front()};
    std::ranges::copy_if(std::span(section.tables).subspan(1), std::back_inserter(tables),
                         &TextTable::isMain);
    return tables;
}

std::string markdownTable(const ReportSection& section, const TextTable& table)
{
    const auto line = [](const std::vector<std::string>& row) {
        return "| " + join(row, " | ", inMarkdown) + " |\n";
    };
    const std::string rule =
        "|---|" + join(std::span(table.rows.front()).subspan(1), "", [](const auto&) { return "--:|"; }) +
        "\n";
    return "## " + inMarkdown(section.title + ": " + table.title) + "\n\n" + line(table.rows.front()) + rule +
           join(std::span(table.rows).subspan(1), "", line) + "\n";
}

std::string markdownOf(const ReportSection& section)
{
    const std::vector<TextTable> tables = mainTablesOf(section);
    return markdownTable(section, tables.front()) + join(section.paragraphs, " ", inMarkdown) + "\n\n" +
           join(std::span(tables).subspan(1), "", std::bind_front(markdownTable, std::cref(section)));
}

std::string latexTable(const ReportSection& section, const TextTable& table)
{
    const auto line = [](const std::vector<std::string>& row) {
        // The braces keep a name that begins with "[" or "*" from being read as part of the line break before
        // it.
        return (row.front().find_first_of("[*") == 0 ? "{}" : "") + join(row, " & ", inLatex) + " \\\\\n";
    };
    return "\\begin{table}\n\\centering\\footnotesize\n\\caption{" +
           inLatex(section.title + ": " + table.title) + "}\n\\begin{tabular}{l" +
           std::string(table.rows.front().size() - 1, 'r') + "}\n\\hline\n" + line(table.rows.front()) +
           "\\hline\n" + join(std::span(table.rows).subspan(1), "", line) +
           "\\hline\n\\end{tabular}\n\\end{table}\n";
}

std::string latexOf(const ReportSection& section)
{
    return join(mainTablesOf(section), "", std::bind_front(latexTable, std::cref(section)));
}

} // namespace

std::string methodsInHtml(const Report& report)
{
    return element("h2", "Methods") + paragraphs(report.setup, "setup") +
           join(report.methods, "", [](const MethodNote& note) {
               return element("h3", inHtml(note.title)) +
                      element("ul", join(partsOf(note), "", [](const auto& part) {
                                  return element("li",
                                                 element("strong", part.first + ":") + inHtml(part.second));
                              }));
           });
}

std::vector<Path> reportNames()
{
    return {"report.html", "summary.md", "summary.tex"};
}

void writeReport(ResultFolder& folder, const Report& report, const RecordChart& recordChart)
{
    std::map<Path, std::string> files;
    std::string body = element("h1", inHtml(report.title)) + paragraphs({report.setup.front()}, "setup") +
                       paragraphs(report.failures, "failure");
    int number = 0;
    for (const ReportSection& section : report.sections) {
        const std::string prefix = std::to_string(++number) + "-" +
                                   slugOf(QString::fromStdString(section.title).right(50).toStdString()) +
                                   "-";
        const std::string images = join(section.charts, "", [&](const Chart& chart) {
            const QByteArray svg = recordChart(chart).toSvg();
            files[Path("plots") / (prefix + slugOf(chart.title) + ".svg")] = svg.toStdString();
            return htmlImage(chart.title, "svg+xml", svg);
        });
        body += element("h2", inHtml(section.title));
        body += paragraphs(section.paragraphs, "verdict");
        body += htmlTable(section.tables.front(), true);
        body += element("div", images, " class=\"plots\"");
        body += htmlPictures(section.pictures);
        body += section.facts.empty() ? "" : paragraphs({section.facts}, "setup");
        body += join(std::span(section.tables).subspan(1), "",
                     [](const TextTable& table) { return htmlTable(table, table.isMain); });
    }
    body += methodsInHtml(report);
    const std::string head = R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width">)" +
                             element("title", inHtml(report.title)) + element("style", styleSheet);
    files["report.html"] =
        "<!DOCTYPE html>\n" +
        element("html",
                element("head", head) +
                    element("body", body + element("footer", "Made with SwarmSeg " SWARMSEG_VERSION ".")),
                " lang=\"en\"");
    files["summary.md"] = "# " + inMarkdown(report.title) + "\n\n" + join(report.sections, "", markdownOf) +
                          methodsInMarkdown(report);
    files["summary.tex"] = join(report.sections, "\n", latexOf) + methodsInLatex(report);

    std::vector<Path> names(files.size());
    std::ranges::transform(files, names.begin(), [](const auto& file) { return file.first; });
    folder.clearFor(names);
    for (const auto& file : files) {
        folder.write(file.first, [&](const Path& path) { writeText(path, file.second); });
    }
}

} // namespace swarmseg

#include "app/cli/terminal.h"

#include "core/formats/files/file_names.h"

#include <QApplication>
#include <iostream>
#include <sstream>
#include <unistd.h>

namespace swarmseg::cli {
namespace {

constexpr const char* clearLine = "\r\x1B[K";

std::size_t lengthOf(const std::string& text)
{
    return QString::fromStdString(text).size();
}

} // namespace

void printTable(const TextRows& rows)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], lengthOf(row[column]));
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - lengthOf(row[column]), ' ');
            line += column == 0 ? row[column] + padding : "  " + padding + row[column];
        }
        std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

void printNotice(const std::string& text)
{
    if (!text.empty()) {
        std::cerr << escapedText(text) << '\n';
    }
}

std::string wrapped(const std::string& text, std::size_t width, const std::string& indent)
{
    std::istringstream words(text);
    std::string done;
    std::string line;
    for (std::string word; words >> word;) {
        if (!line.empty() && line.size() + word.size() >= width) {
            done += indent + line + '\n';
            line.clear();
        }
        line += (line.empty() ? "" : " ") + word;
    }
    return done + indent + line;
}

ProgressLine::~ProgressLine()
{
    if (shown_) {
        std::cerr << clearLine;
    }
}

void ProgressLine::show(double fraction, const std::string& detail)
{
    if (sinceShown_.milliseconds() > 250) {
        sinceShown_ = {};
        shown_ = isatty(STDERR_FILENO) != 0;
        if (shown_) {
            std::cerr << clearLine << static_cast<int>(100 * fraction) << "% " << detail;
        }
    }
}

void silenceQt()
{
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        printNotice(type == QtFatalMsg ? message.toStdString() : "");
    });
}

std::shared_ptr<void> startDrawing()
{
    static std::string name = "swarmseg-cli";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // The GTK theme would look for a display.
    return std::make_shared<QApplication>(count, arguments.data());
}

} // namespace swarmseg::cli

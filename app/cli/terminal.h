#pragma once

#include "core/engine/base/stopwatch.h"

#include <memory>
#include <string>
#include <vector>

namespace swarmseg::cli {

using TextRows = std::vector<std::vector<std::string>>;

/// To standard output: the first column to the left, the others to the right.
void printTable(const TextRows& rows);

/// To standard error, unless it is empty.
void printNotice(const std::string& text);

/// Broken into lines that fit beside an option's name.
std::string wrapped(const std::string& text, std::size_t width = 66, const std::string& indent = "");

/// One line on standard error that rewrites itself. Silent for quick work, and unless that is a terminal.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(double fraction, const std::string& detail = "");

private:
    Stopwatch sinceShown_;
    bool shown_ = false;
};

/// Its warnings repeat a failure that is reported anyway, or say that XDG_RUNTIME_DIR is not set.
void silenceQt();

/// Fonts and plots need a Qt application; this one needs no display. It lasts as long as the result.
std::shared_ptr<void> startDrawing();

} // namespace swarmseg::cli

#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/study/study.h"

namespace swarmseg {

struct TextTable {
    std::string title;
    std::vector<std::vector<std::string>> rows; ///< The first is the header.
};

struct ReportSection {
    std::string title;
    std::vector<std::string> paragraphs = {};
    std::vector<TextTable> tables = {}; ///< The first is the summary.
    std::vector<Chart> charts = {};
};

/// What a study found, as plain data: the window shows it, and the files are made from it.
struct Report {
    std::string title;
    std::vector<std::string> setup;
    std::vector<std::string> failures;
    std::vector<ReportSection> sections;
};

Report reportOf(const Study& study, const StudyResults& results);

} // namespace swarmseg

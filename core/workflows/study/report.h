#pragma once

#include "core/workflows/study/exhibits.h"

namespace swarmseg {

struct TextTable {
    std::string title;
    std::vector<std::vector<std::string>> rows; ///< The first is the header.
    bool isMain = false; ///< It shows at once, as a section's first table does, and goes into the summaries.
};

struct ReportSection {
    std::string title;
    std::vector<std::string> paragraphs = {};
    std::vector<TextTable> tables = {}; ///< The first is the summary.
    std::vector<Chart> charts = {};
    std::vector<ReportPicture> pictures = {};
    std::string facts = {}; ///< Of the input.
};

/// All that it takes to repeat the runs of one entrant.
struct MethodNote {
    std::string title;
    std::string parameters; ///< "preset=default, population=25"
    Source source;          ///< Empty if an earlier note has it.
};

/// What a study found, as plain data: the window shows it, and the files are made from it.
struct Report {
    std::string title;
    std::vector<std::string> setup;
    std::vector<std::string> failures;
    std::vector<ReportSection> sections;
    std::vector<MethodNote> methods;
};

Report reportOf(const Study& study, const StudyResults& results, const Exhibits& exhibits = {});

} // namespace swarmseg

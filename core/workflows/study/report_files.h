#pragma once

#include "core/formats/files/result_folder.h"
#include "core/formats/images/drawing.h"
#include "core/workflows/study/report.h"

#include <vector>

namespace swarmseg {

using RecordChart = std::function<Drawing(const Chart&)>;

/// Those of a report's files that it always has.
std::vector<Path> reportNames();

/// How the study was run, and each entrant's parameters, references and departures.
std::string methodsInHtml(const Report& report);

/// Writes report.html, summary.md, summary.tex and each plot as SVG in plots/, in place of an earlier report.
void writeReport(ResultFolder& folder, const Report& report, const RecordChart& recordChart);

} // namespace swarmseg

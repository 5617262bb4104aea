#pragma once

#include "core/formats/images/drawing.h"
#include "core/workflows/study/report.h"

namespace swarmseg {

using RecordChart = std::function<Drawing(const Chart&)>;

/// Writes report.html, summary.md, summary.tex and each plot as SVG in plots/.
void writeReport(const Path& folder, const Report& report, const std::vector<Path>& inputs,
                 const RecordChart& recordChart);

} // namespace swarmseg

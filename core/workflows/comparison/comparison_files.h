#pragma once

#include "core/engine/table/table.h"
#include "core/formats/images/drawing.h"
#include "core/formats/tables/csv_writer.h"
#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// A row for each finished run, a column for each measure.
CsvWriter measuresCsv(const Comparison& comparison, char separator = ',');

/// A row for each point of each curve.
CsvWriter tracesCsv(const Comparison& comparison);

/// A row for each row of a table, with its class; 0 if it was left out.
CsvWriter labelsCsv(const Table& table, const Partition& partition);

/// "k = 8, seed 1, budget 500 evaluations, grey features", with each value that a run has. Empty if none
/// searches.
std::string conditionsOf(const Comparison& comparison);

/// The original and every run on one labelled picture. Needs a `QGuiApplication`, for the fonts.
QImage comparisonSheet(const Comparison& comparison, const ViewOptions& view,
                       const std::stop_token& cancel = {});

/// Writes the sheet, each run's picture, the tables and each plot in each format, in place of the
/// comparison that the folder held.
void writeComparison(const Path& folder, const Comparison& comparison, const ViewOptions& view,
                     const std::vector<Drawing>& plots, const std::stop_token& cancel = {});

} // namespace swarmseg

#pragma once

#include "core/comparison/comparison.h"
#include "core/io/csv_writer.h"
#include "core/io/drawing.h"

namespace swarmseg {

/// A row for each finished run, a column for each measure.
CsvWriter measuresCsv(const Comparison& comparison, char separator = ',');

/// A row for each point of each curve.
CsvWriter tracesCsv(const Comparison& comparison);

/// A row for each row of a table, with its class.
CsvWriter labelsCsv(const Segmentation& segmentation);

/// The original and every run on one labelled picture. Needs a `QGuiApplication`, for the fonts.
QImage comparisonSheet(const Comparison& comparison, const ViewOptions& view,
                       const std::stop_token& cancel = {});

/// Writes the sheet, each run's picture, the tables and each plot in each format; never over the input.
void writeComparison(const Path& folder, const Comparison& comparison, const ViewOptions& view,
                     const std::vector<Drawing>& plots, const std::stop_token& cancel = {});

} // namespace swarmseg

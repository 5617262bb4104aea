#include "core/workflows/study/runs_csv.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/formats/tables/sheet.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/naming.h"

#include <sstream>

namespace swarmseg {
namespace {

bool readTrace(std::string_view text, RunRecord& record)
{
    std::istringstream points{std::string(text)};
    for (std::string point; points >> point;) {
        const std::size_t colon = point.find(':');
        const auto evaluations = toNumber(point.substr(0, colon));
        const auto cost = toNumber(point.substr(colon + 1));
        if (colon == std::string::npos || !evaluations || !cost) {
            return false;
        }
        record.trace.emplace_back(*evaluations, *cost);
    }
    return std::ranges::is_sorted(record.trace);
}

} // namespace

RunsCsv::RunsCsv(const Study& study)
    : study_(study),
      titles_(titlesOf(study.entrants)),
      columns_{"run", "input", "algorithm", "title", "k_asked", "seed"}
{
    std::ranges::transform(measures(), std::back_inserter(columns_), &Measure::key);
    columns_.insert(columns_.end(), {"trace", "input_sha1"});
}

std::string RunsCsv::row(std::size_t run, const RunRecord& record) const
{
    CsvWriter csv;
    csv.number(static_cast<double>(run + 1)).text(study_.inputs[study_.inputOf(run)].string());
    csv.text(study_.entrants[study_.entrantOf(run)].algorithm).text(titles_[study_.entrantOf(run)]);
    csv.text(study_.ks[study_.caseOf(run) % study_.ks.size()]).number(study_.seedOf(run));
    for (const Measure& measure : measures()) {
        csv.number(record.values.contains(measure.key) ? std::optional(record.values.at(measure.key))
                                                       : std::nullopt);
    }
    csv.text(join(record.trace, " ",
                  [](const auto& point) { return toText(point.first) + ":" + toText(point.second); }));
    csv.text(record.inputHash).endRow();
    return csv.rows();
}

std::string RunsCsv::whole(const StudyResults& results) const
{
    std::string text = join(columns_, ",") + "\n";
    for (const auto& [run, record] : results.records) {
        text += row(run, record);
    }
    return asCsvFile(text);
}

StudyResults RunsCsv::parse(std::string_view text) const
{
    const Sheet sheet(text.substr(0, text.rfind('\n') + 1), ',');
    // By name, so that a file stays readable when measures are added.
    const auto cell = [&](std::size_t line, std::string_view name) {
        std::size_t column = 0;
        while (column < sheet.columns() && sheet.cell(0, column) != name) {
            ++column;
        }
        return sheet.cell(line, column);
    };
    StudyResults results;
    for (std::size_t line = 1; line < sheet.rows(); ++line) {
        RunRecord record{.values = {}, .inputHash = std::string(cell(line, "input_sha1"))};
        const double number = toNumber(cell(line, "run")).value_or(0);
        bool sound = number >= 1 && number <= static_cast<double>(study_.runCount()) &&
                     !record.inputHash.empty() && sheet.cell(line, sheet.columns() - 1) == record.inputHash &&
                     readTrace(cell(line, "trace"), record);
        for (const Measure& measure : measures()) {
            const std::string_view figure = cell(line, measure.key);
            if (const auto value = toNumber(figure)) {
                record.values[measure.key] = *value;
            } else {
                sound = sound && figure.empty();
            }
        }
        if (!sound) {
            throw Refusal("row " + std::to_string(sheet.rowNumber(line)) + " is not as SwarmSeg wrote it");
        }
        results.records[static_cast<std::size_t>(number) - 1] = std::move(record);
    }
    return results;
}

} // namespace swarmseg

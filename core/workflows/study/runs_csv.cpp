#include "core/workflows/study/runs_csv.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/formats/files/linked_file.h"
#include "core/formats/tables/sheet.h"
#include "core/workflows/comparison/measures.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <sstream>
#include <string_view>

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

bool readCentres(std::string_view text, RunRecord& record)
{
    if (!text.starts_with('[') || !text.ends_with(']')) {
        return text.empty();
    }
    return std::ranges::all_of(
        splitList(std::string(text.substr(1, text.size() - 2))), [&](const std::string& word) {
            const auto value = toNumber(word);
            const bool fits = value && std::abs(*value) <= std::numeric_limits<float>::max();
            record.centres.push_back(fits ? static_cast<float>(*value) : 0);
            return fits;
        });
}

/// By name, so that a file stays readable when measures are added.
std::size_t columnNamed(const Sheet& sheet, std::string_view name)
{
    std::size_t column = 0;
    while (column < sheet.columns() && sheet.cell(0, column) != name) {
        ++column;
    }
    return column;
}

std::optional<RunRecord> recordIn(const Sheet& sheet, std::size_t line)
{
    const auto cell = [&](std::string_view name) { return sheet.cell(line, columnNamed(sheet, name)); };
    RunRecord record{.values = {}, .inputHash = std::string(cell("input_sha1"))};
    bool sound =
        !record.inputHash.empty() && readTrace(cell("trace"), record) && readCentres(cell("centres"), record);
    for (const Measure& measure : measures()) {
        if (const auto value = toNumber(cell(measure.key))) {
            record.values[measure.key] = *value;
        } else {
            sound = sound && cell(measure.key).empty();
        }
    }
    return sound ? std::optional(record) : std::nullopt;
}

} // namespace

RunsCsv::RunsCsv(const Study& study, const Path& folder)
    : study_(study),
      titles_(study.titles()),
      columns_{"run", "input", "algorithm", "title", "k_asked", "seed"}
{
    std::ranges::transform(measures(), std::back_inserter(columns_), &Measure::key);
    columns_.insert(columns_.end(), {"centres", "trace", "input_sha1"});
    std::ranges::transform(study.inputs, std::back_inserter(inputs_),
                           [&](const Path& input) { return relativeTo(realPath(folder), input).string(); });
}

std::string RunsCsv::algorithmOf(std::size_t run) const
{
    return run < study_.runCount() ? study_.entrants[study_.entrantOf(run)].algorithm : "outside";
}

std::string RunsCsv::row(std::size_t run, const RunRecord& record) const
{
    CsvWriter csv;
    csv.number(static_cast<double>(run + 1)).text(inputs_[study_.inputOf(run)]);
    csv.text(algorithmOf(run)).text(titles_[study_.entrantOf(run)]);
    csv.text(study_.ks[study_.caseOf(run) % study_.ks.size()]).number(study_.seedOf(run));
    for (const Measure& measure : measures()) {
        csv.number(record.values.contains(measure.key) ? std::optional(record.values.at(measure.key))
                                                       : std::nullopt);
    }
    // In brackets, since a spreadsheet would take a minus sign in front for a formula.
    csv.text(record.centres.empty() ? "" : std::format("[{}]", join(record.centres, " ", [](float each) {
                                                           return toText(each, 9);
                                                       })));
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

std::optional<std::size_t> RunsCsv::runOf(const Sheet& sheet, std::size_t line, std::size_t wholeCells) const
{
    const double number = toNumber(sheet.cell(line, columnNamed(sheet, "run"))).value_or(0);
    if (number < 1 || number > static_cast<double>(study_.runCount() + study_.outsideRunCount()) ||
        number != std::floor(number)) {
        return std::nullopt;
    }
    const std::size_t run = static_cast<std::size_t>(number) - 1;
    const auto holds = [&](std::string_view name, const std::string& value) {
        const std::size_t column = columnNamed(sheet, name);
        return column >= wholeCells || sheet.cell(line, column) == value;
    };
    const bool isThatRun = holds("algorithm", algorithmOf(run)) &&
                           holds("k_asked", study_.ks[study_.caseOf(run) % study_.ks.size()]) &&
                           holds("seed", std::to_string(study_.seedOf(run)));
    return isThatRun ? std::optional(run) : std::nullopt;
}

StudyResults RunsCsv::parse(std::string_view text) const
{
    const Sheet sheet(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0), ',');
    for (std::size_t column = 0; column < sheet.columns(); ++column) {
        if (!std::ranges::contains(columns_, sheet.cell(0, column))) {
            throw Refusal("column " + std::to_string(column + 1) + " is not SwarmSeg's, and would be lost");
        }
    }
    StudyResults results;
    for (std::size_t line = 1; line < sheet.rows(); ++line) {
        const bool isCutShort = line + 1 == sheet.rows() && !text.ends_with('\n');
        const auto run = runOf(sheet, line, isCutShort ? sheet.width(line) - 1 : sheet.columns());
        const bool isNew = run && !results.records.contains(*run);
        if (isCutShort && (isNew || (run && sheet.width(line) == 1))) {
            break;
        }
        const auto record = recordIn(sheet, line);
        if (!run || !isNew || !record) {
            throw Refusal("row " + std::to_string(sheet.rowNumber(line)) +
                          " is not as this study wrote it, and would be lost");
        }
        results.records[*run] = *record;
    }
    return results;
}

} // namespace swarmseg

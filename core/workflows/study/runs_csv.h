#pragma once

#include "core/formats/files/file_names.h"
#include "core/formats/tables/csv_writer.h"
#include "core/formats/tables/sheet.h"
#include "core/workflows/study/study.h"

#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// runs.csv: a row for each run of a study. It holds all that is needed to resume.
class RunsCsv {
public:
    /// The inputs are named by their ways from `folder`.
    RunsCsv(const Study& study, const Path& folder);

    std::string row(std::size_t run, const RunRecord& record) const;
    std::string whole(const StudyResults& results) const;

    /// Drops a last row that was cut short. Throws `Refusal` at any other row or column that it did not
    /// write, since `whole` would lose it.
    StudyResults parse(std::string_view text) const;

private:
    /// The run that a row is of. Of a row that was cut short, only the first `wholeCells` are looked at.
    std::optional<std::size_t> runOf(const Sheet& sheet, std::size_t line, std::size_t wholeCells) const;

    std::string algorithmOf(std::size_t run) const;

    const Study& study_;
    std::vector<std::string> inputs_;
    std::vector<std::string> titles_;
    std::vector<std::string> columns_;
};

} // namespace swarmseg

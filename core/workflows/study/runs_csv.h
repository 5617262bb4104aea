#pragma once

#include "core/formats/tables/csv_writer.h"
#include "core/workflows/study/study.h"

namespace swarmseg {

/// runs.csv: a row for each run of a study. It holds all that is needed to resume.
class RunsCsv {
public:
    explicit RunsCsv(const Study& study);

    std::string row(std::size_t run, const RunRecord& record) const;
    std::string whole(const StudyResults& results) const;

    /// Drops a last row that was cut short. Throws `Refusal` if the rest is not as it was written.
    StudyResults parse(std::string_view text) const;

private:
    const Study& study_;
    std::vector<std::string> titles_;
    std::vector<std::string> columns_;
};

} // namespace swarmseg

#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/study/study.h"

#include <QByteArray>
#include <functional>
#include <stop_token>

namespace swarmseg {

struct ReportPicture {
    std::string caption;
    QByteArray png; ///< A report may have hundreds.
};

/// What a report shows of one photo at one k, beyond the numbers of its runs.
struct Exhibit {
    std::string facts;                   ///< A sentence on the photo, and on what was searched.
    std::vector<ReportPicture> pictures; ///< The photo, and each entrant's median run.
    std::optional<Chart> thresholds = std::nullopt;
};

/// By the index of the case.
using Exhibits = std::map<std::size_t, Exhibit>;

/// Reads each photo again, and repeats the searches of the median runs.
Exhibits exhibitsOf(const Study& study, const StudyResults& results, const std::stop_token& cancel,
                    const std::function<void(double)>& onProgress);

} // namespace swarmseg

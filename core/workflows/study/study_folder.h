#pragma once

#include "core/workflows/study/report_files.h"
#include "core/workflows/study/study_runner.h"

namespace swarmseg {

/// Runs a study into a folder, or the rest of it if the folder holds its beginning, and writes the report.
/// Each run is on disk as soon as it ends. A folder that holds another study is refused, and stays as it is.
Report runStudyIn(const Path& folder, const Study& wanted, const RecordChart& recordChart,
                  const std::function<void(const StudyProgress&)>& onProgress,
                  const std::stop_token& cancel = {});

} // namespace swarmseg

#pragma once

#include "core/workflows/study/report.h"

namespace swarmseg {

/// How the study was run, and how to read its report.
std::vector<std::string> setupOf(const Study& study, const StudyResults& results);

/// One for each entrant and outsider.
std::vector<MethodNote> methodNotesOf(const Study& study);

} // namespace swarmseg

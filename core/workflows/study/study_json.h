#pragma once

#include "core/workflows/study/study.h"

#include <QJsonObject>

namespace swarmseg {

QJsonObject toJson(const Study& study);

/// Throws a `Failure` that names the file and the cause.
Study readStudy(const std::filesystem::path& file);

/// Whether they make the same runs, whatever their reports are on.
bool sameRuns(const Study& first, const Study& second);

} // namespace swarmseg

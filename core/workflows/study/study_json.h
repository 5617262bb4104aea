#pragma once

#include "core/formats/files/file_names.h"
#include "core/workflows/study/study.h"

#include <QJsonObject>

namespace swarmseg {

/// With the ways to its inputs from `folder`, where it is to be kept.
QJsonObject toJson(const Study& study, const Path& folder);

/// Throws a `Failure` that names the file and the cause.
Study readStudy(const std::filesystem::path& file);

/// Whether they make the same runs, whatever their reports are on, whoever joined them, and wherever their
/// inputs lie.
bool sameRuns(const Study& first, const Study& second);

} // namespace swarmseg

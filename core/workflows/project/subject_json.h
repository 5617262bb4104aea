// Paths are relative to `folder` in JSON, and absolute in memory. An empty path is null.
#pragma once

#include "core/formats/files/json.h"
#include "core/workflows/project/project.h"
#include "core/workflows/project/subject.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>

#include <vector>

namespace swarmseg {

QJsonValue pathJson(const Path& path, const Path& folder);
Path pathFrom(const QJsonValue& value, const Path& folder);

/// An object with "photos" or "table".
QJsonObject subjectJson(const Project& project, const Path& folder);
/// A project that has nothing but those. Throws `Refusal`.
Project subjectFrom(const QJsonObject& object, const Path& folder);

QJsonArray areasJson(const std::vector<Area>& areas, const Path& folder);

} // namespace swarmseg

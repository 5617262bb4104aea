#pragma once

#include "core/formats/classes/settings_json.h"
#include "core/workflows/comparison/comparison.h"

#include <QJsonArray>

namespace swarmseg {

/// Settings, statistics, classes and convergence of a finished run.
QJsonObject toJson(const Comparison& comparison, std::size_t index);

} // namespace swarmseg

#pragma once

#include "core/comparison/comparison.h"
#include "core/io/settings_json.h"

#include <QJsonArray>

namespace swarmseg {

/// Settings, statistics, classes and convergence of a finished run.
QJsonObject toJson(const Comparison& comparison, std::size_t index);

} // namespace swarmseg

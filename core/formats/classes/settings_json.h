#pragma once

#include "core/engine/methods/settings.h"
#include "core/formats/files/json.h"

#include <QJsonObject>
#include <QJsonValue>
#include <optional>

namespace swarmseg {

/// Every setting under its key. With fixed centres, those of the search that once found them.
QJsonObject toJson(const Settings& settings);
/// Clusters, or regions if it has a detail. What is missing takes its default. Throws `InvalidSetting`.
Settings settingsFromJson(const QJsonObject& object);

/// "settings" and, if they are fixed, "centres": all of a method, as recipes and projects hold it.
QJsonObject methodJson(const Settings& settings);
/// Throws `Refusal` or `InvalidSetting`.
Settings methodFrom(const QJsonObject& object);

/// A name for a choice, else a number.
QJsonValue toJson(const Parameter& parameter, double value);
QJsonObject parametersJson(const Algorithm& algorithm, const ParameterValues& values);
ParameterValues parametersFrom(const Algorithm& algorithm, const QJsonObject& object);

} // namespace swarmseg

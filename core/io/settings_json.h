#pragma once

#include "core/segmentation/settings.h"

#include <QJsonObject>

namespace swarmseg {

QJsonObject toJson(const Settings& settings);

/// What is missing takes its default. Throws `InvalidSetting`.
Settings settingsFromJson(const QJsonObject& object);

/// A name for a choice, else a number.
QJsonValue toJson(const Parameter& parameter, double value);

std::string toText(const QJsonObject& object);

} // namespace swarmseg

#pragma once

#include "core/segmentation/settings.h"

#include <QJsonObject>
#include <filesystem>
#include <functional>

namespace swarmseg {

QJsonObject toJson(const Settings& settings);

/// What is missing takes its default. Throws `InvalidSetting`.
Settings settingsFromJson(const QJsonObject& object);

/// A name for a choice, else a number.
QJsonValue toJson(const Parameter& parameter, double value);

std::string toText(const QJsonObject& object);

/// Hands `use` the object of a file whose "swarmseg_KIND" is `version`. Whatever is wrong with the file, and
/// a `Refusal` or `InvalidSetting` from `use`, becomes a `Failure` that names it.
void readVersionedJson(const std::filesystem::path& file, const std::string& kind, int version,
                       const std::function<void(const QJsonObject&)>& use);

} // namespace swarmseg

#pragma once

#include "core/engine/classes/classes.h"
#include "core/formats/files/json.h"

#include <QJsonObject>
#include <QJsonValue>
#include <string>

namespace swarmseg {

/// More than a photo can have regions, and low enough to leave numbers for all of those beside it.
constexpr int maxClassId = 40'000;

QJsonObject styleJson(const ClassStyle& style);
QJsonObject gridJson(const ClassGrid& grid);
ClassGrid gridFrom(const QJsonValue& value);

QJsonObject classesJson(const Classes& classes);
QJsonObject selectionJson(const Selection& selection);

// These throw `Refusal`. `place` names the class in it.
ClassStyle styleFrom(const QJsonValue& value, const std::string& place);
ClassId classIdFrom(const QJsonValue& value);
Classes classesFrom(const QJsonValue& value);
Selection selectionFrom(const QJsonValue& value);

} // namespace swarmseg

// Reading throws `Refusal` or `InvalidSetting`.
#pragma once

#include "core/engine/counting/count_plan.h"
#include "core/engine/marks/corrections.h"
#include "core/formats/files/json.h"

namespace swarmseg {

QJsonObject countPlanJson(const CountPlan& plan);
CountPlan countPlanFrom(const QJsonValue& value);

QJsonArray countMarksJson(const std::vector<CountMark>& marks);
std::vector<CountMark> countMarksFrom(const QJsonValue& list);

} // namespace swarmseg

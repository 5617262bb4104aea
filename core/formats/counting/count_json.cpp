#include "core/formats/counting/count_json.h"

#include "core/formats/classes/classes_json.h"
#include "core/formats/classes/corrections_json.h"

namespace swarmseg {
namespace {

constexpr std::array countMarkNames{"delete", "split", "join"};

std::set<ClassId> countedClassesFrom(const QJsonValue& list)
{
    return {std::from_range, listFrom(list, [](const QJsonValue& id) {
                return id == 0 ? CountPlan::selectedObjects : classIdFrom(id);
            })};
}

} // namespace

QJsonObject countPlanJson(const CountPlan& plan)
{
    QJsonObject object{{"classes", listJson(plan.classes)},
                       {"limits", listJson(plan.limits, [](const auto& limit) {
                            return textJson(limitText(limit.first, limit.second));
                        })}};
    for (const Parameter& parameter : ObjectRules::parameters()) {
        object[parameter.name.c_str()] = textJson(parameter.format(plan.rules.valueOf(parameter)));
    }
    return object;
}

CountPlan countPlanFrom(const QJsonValue& value)
{
    CountPlan plan{countedClassesFrom(value["classes"])};
    for (const Parameter& parameter : ObjectRules::parameters()) {
        if (const QJsonValue given = value[parameter.name.c_str()]; !given.isUndefined()) {
            plan.rules.set(parameter, parameter.parse(textFrom(given)));
        }
    }
    for (const std::string& limit : listFrom(value["limits"], textFrom)) {
        plan.limits.insert(parseLimit(limit));
    }
    return plan;
}

QJsonArray countMarksJson(const std::vector<CountMark>& marks)
{
    return listJson(marks, [](const CountMark& mark) {
        return QJsonObject{{"kind", countMarkNames[std::to_underlying(mark.kind)]},
                           {"path", strokePathJson(mark.path)},
                           {"classes", listJson(mark.classes)}};
    });
}

std::vector<CountMark> countMarksFrom(const QJsonValue& list)
{
    return listFrom(list, [](const QJsonValue& mark) {
        const auto* kind = std::ranges::find(countMarkNames, textFrom(mark["kind"]));
        requireThat(kind != countMarkNames.end(),
                    R"(the "kind" of a mark on objects is delete, split or join)");
        return CountMark{static_cast<CountMark::Kind>(kind - countMarkNames.begin()),
                         strokePathFrom(mark["path"]), countedClassesFrom(mark["classes"])};
    });
}

} // namespace swarmseg

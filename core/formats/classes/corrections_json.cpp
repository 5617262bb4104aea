#include "core/formats/classes/corrections_json.h"

#include "core/formats/classes/classes_json.h"

namespace swarmseg {
namespace {

QJsonValue strokeJson(const Shared<Stroke>& stroke)
{
    return QJsonObject{{"class", stroke->id ? QJsonValue(stroke->id.value_or(0)) : QJsonValue()},
                       {"diameter", stroke->diameter},
                       {"path", strokePathJson(stroke->path)}};
}

Stroke strokeFrom(const QJsonValue& value)
{
    Stroke stroke{{}, value["diameter"].toInt()};
    requireThat(stroke.diameter >= 1 && stroke.diameter <= Stroke::maxDiameter,
                "a stroke needs a \"diameter\" from 1 to " + std::to_string(Stroke::maxDiameter));
    if (!value["class"].isNull()) {
        stroke.id = value["class"] == 0 ? 0 : classIdFrom(value["class"]);
    }
    stroke.path = strokePathFrom(value["path"]);
    return stroke;
}

} // namespace

QJsonArray strokePathJson(const std::vector<Corner>& path)
{
    QJsonArray list;
    for (const Corner corner : path) {
        list << corner.x << corner.y;
    }
    return list;
}

std::vector<Corner> strokePathFrom(const QJsonValue& list)
{
    const auto numbers =
        listFrom(list, [](const QJsonValue& number) { return number.toInt(Stroke::maxCoordinate + 1); });
    requireThat(!numbers.empty() && numbers.size() % 2 == 0 &&
                    std::ranges::all_of(numbers,
                                        [](int number) {
                                            return number >= -Stroke::maxCoordinate &&
                                                   number <= Stroke::maxCoordinate;
                                        }),
                "the \"path\" of a stroke needs pairs of whole numbers");
    std::vector<Corner> path;
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
        path.push_back({numbers[index], numbers[index + 1]});
    }
    return path;
}

QJsonArray correctionsJson(const Corrections& corrections)
{
    return listJson(corrections.strokes(), strokeJson);
}

Corrections correctionsFrom(const QJsonValue& list)
{
    Corrections corrections;
    for (const Stroke& stroke : listFrom(list, strokeFrom)) {
        corrections.add(stroke);
    }
    return corrections;
}

} // namespace swarmseg

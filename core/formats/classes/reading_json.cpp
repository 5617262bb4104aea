#include "core/formats/classes/reading_json.h"

#include "core/engine/base/numbers.h"

#include <QJsonArray>
#include <optional>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

QJsonArray bandListJson(const std::vector<int>& bands)
{
    return listJson(bands, [](int band) { return band + 1; });
}

int bandFrom(const QJsonValue& number)
{
    requireThat(number.toInt() >= 1 && number.toInt() <= Bands::maxCount,
                "a band needs a number from 1 to 64");
    return number.toInt() - 1;
}

std::vector<int> bandListFrom(const QJsonValue& list)
{
    std::vector<int> bands = listFrom(list, bandFrom);
    requireThat(std::set(bands.begin(), bands.end()).size() == bands.size(), "a band is listed twice");
    return bands;
}

} // namespace

QJsonValue scaleJson(const ScaleChoice& choice)
{
    const auto* given = std::get_if<GivenScale>(&choice);
    if (given == nullptr) {
        return std::holds_alternative<ByDpi>(choice) ? QJsonValue("dpi") : QJsonValue();
    }
    QJsonObject object{{"pixels_per_unit", given->scale.pixelsPerUnit},
                       {"unit", textJson(given->scale.unit)}};
    if (given->setAt) {
        object["set_at_resolution"] = *given->setAt;
    }
    return object;
}

ScaleChoice scaleFrom(const QJsonValue& value)
{
    ScaleChoice choice = parseScale(value.isObject() ? toText(value["pixels_per_unit"].toDouble()) + "/" +
                                                           textFrom(value["unit"])
                                                     : textFrom(value));
    if (auto* given = std::get_if<GivenScale>(&choice);
        given != nullptr && value["set_at_resolution"].toDouble() > 0) {
        given->setAt = value["set_at_resolution"].toDouble();
    }
    return choice;
}

void addBandUse(QJsonObject& object, const BandUse& use)
{
    if (const auto* eightBit = std::get_if<AsEightBit>(&use)) {
        object["white_level"] = eightBit->whiteLevel ? QJsonValue(*eightBit->whiteLevel) : QJsonValue();
        return;
    }
    const auto& mapping = std::get<BandMapping>(use);
    const auto rangeJson = [](const auto& entry) {
        return QJsonObject{{"band", entry.first + 1}, {"low", entry.second.low}, {"high", entry.second.high}};
    };
    object["bands"] = QJsonObject{
        {"clustered", bandListJson(mapping.clustered)},  {"shown", bandListJson(mapping.shown)},
        {"ranges", listJson(mapping.ranges, rangeJson)}, {"clusters_picture", mapping.clustersPicture},
        {"names", listJson(mapping.names, textJson)},    {"depth", textJson(mapping.depth)}};
}

BandUse bandUseFrom(const QJsonValue& object)
{
    const QJsonValue bands = object["bands"];
    if (!bands.isObject()) {
        const QJsonValue white = object["white_level"];
        const bool isGiven = !white.isUndefined() && !white.isNull();
        requireThat(!isGiven || (white.toInt() >= 1 && white.toInt() <= 65'535),
                    "\"white_level\" must be from 1 to 65535");
        return AsEightBit{isGiven ? std::optional(white.toInt()) : std::nullopt};
    }
    BandMapping mapping{
        bandListFrom(bands["clustered"]),   bandListFrom(bands["shown"]),       {},
        bands["clusters_picture"].toBool(), listFrom(bands["names"], textFrom), textFrom(bands["depth"])};
    for (const QJsonValue entry : bands["ranges"].toArray()) {
        const ValueRange range{entry["low"].toDouble(), entry["high"].toDouble()};
        requireThat(range.span() > 0, R"(a range needs a "low" below its "high")");
        mapping.ranges[bandFrom(entry["band"])] = range;
    }
    return mapping;
}

} // namespace swarmseg

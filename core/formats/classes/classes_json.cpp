#include "core/formats/classes/classes_json.h"

#include "core/engine/image/photo.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace swarmseg {
namespace {

QJsonObject byKeyJson(const std::map<Key, ClassId>& ids)
{
    std::vector<Key> keys;
    std::vector<ClassId> values;
    for (const auto& [key, id] : ids) {
        keys.push_back(key);
        values.push_back(id);
    }
    return {{"keys", packedJson(keys)}, {"ids", packedJson(values)}};
}

std::map<Key, ClassId> byKeyFrom(const QJsonValue& value)
{
    const auto keys = unpackedFrom<Key>(value["keys"]);
    const auto values = unpackedFrom<ClassId>(value["ids"]);
    requireThat(keys.size() == values.size(), R"(its classes need as many "keys" as "ids")");
    std::map<Key, ClassId> ids;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        ids[keys[index]] = values[index];
    }
    return ids;
}

} // namespace

QJsonObject gridJson(const ClassGrid& grid)
{
    return {{"width", grid.width}, {"height", grid.height}, {"points", packedJson(grid.points)}};
}

ClassGrid gridFrom(const QJsonValue& value)
{
    ClassGrid grid{value["width"].toInt(), value["height"].toInt(), unpackedFrom<ClassId>(value["points"])};
    if (grid.points.empty()) {
        return {};
    }
    requireThat(grid.width > 0 && grid.height > 0 &&
                    std::int64_t{grid.width} * grid.height <= Photo::maxPixels &&
                    grid.points.size() == grid.pointCount(),
                "the \"grid\" of its classes does not fit its size");
    return grid;
}

QJsonObject styleJson(const ClassStyle& style)
{
    return {{"name", textJson(style.name)},
            {"color", style.color ? colorJson(*style.color) : QJsonValue()},
            {"left_out", style.leftOut}};
}

ClassStyle styleFrom(const QJsonValue& value, const std::string& place)
{
    requireThat(value["name"].isUndefined() || value["name"].isString(),
                place + " needs its \"name\" in quotes");
    requireThat(value["left_out"].isUndefined() || value["left_out"].isBool(),
                place + " needs true or false for \"left_out\"");
    const bool hasColor = !value["color"].isUndefined() && !value["color"].isNull();
    return {textFrom(value["name"]),
            hasColor ? std::optional(colorFrom(value["color"], place)) : std::nullopt,
            value["left_out"].toBool()};
}

ClassId classIdFrom(const QJsonValue& value)
{
    requireThat(value.toInt() >= 1 && value.toInt() <= maxClassId,
                "each class needs an \"id\" from 1 to " + std::to_string(maxClassId));
    return static_cast<ClassId>(value.toInt());
}

QJsonObject classesJson(const Classes& classes)
{
    const auto lastingJson = [](const auto& entry) {
        QJsonObject object = styleJson(entry.second.style);
        object["id"] = entry.first;
        object["mean_color"] = colorJson(entry.second.meanColor);
        object["examples"] = listJson(entry.second.examples, colorJson);
        return object;
    };

    return {{"lasting", listJson(classes.lasting, lastingJson)},
            {"units", byKeyJson(classes.classOfUnit)},
            {"plain_numbers", byKeyJson(classes.plainNumbers)},
            {"plain_examples", listJson(classes.plainExamples, colorJson)},
            {"recipe_mse", classes.recipeMse ? QJsonValue(*classes.recipeMse) : QJsonValue()},
            {"grid", gridJson(classes.grid)}};
}

Classes classesFrom(const QJsonValue& value)
{
    Classes classes{{},
                    byKeyFrom(value["units"]),
                    byKeyFrom(value["plain_numbers"]),
                    colorsFrom(value["plain_examples"], "a plain class"),
                    gridFrom(value["grid"]),
                    value["recipe_mse"].isDouble() ? std::optional(value["recipe_mse"].toDouble())
                                                   : std::nullopt};
    for (const QJsonValue entry : value["lasting"].toArray()) {
        const ClassId id = classIdFrom(entry["id"]);
        const std::string place = "class " + std::to_string(id);
        requireThat(!classes.lasting.contains(id), place + " is there twice");
        classes.lasting[id] = {styleFrom(entry, place), colorFrom(entry["mean_color"], place),
                               colorsFrom(entry["examples"], place)};
    }
    const auto isKnown = [&](ClassId id) { return id == 0 || classes.lasting.contains(id); };
    requireThat(
        std::ranges::all_of(classes.classOfUnit, [&](const auto& entry) { return isKnown(entry.second); }) &&
            std::ranges::all_of(classes.grid.points,
                                [&](ClassId id) { return id == ClassGrid::unseen || isKnown(id); }) &&
            std::ranges::all_of(
                classes.plainNumbers,
                [](const auto& entry) { return entry.second >= 1 && entry.second <= maxClassId; }),
        "it refers to a class that it does not have");
    return classes;
}

QJsonObject selectionJson(const Selection& selection)
{
    return {{"ids", listJson(selection.ids)},
            {"pieces", packedJson(selection.pieces)},
            {"regions", selection.regionCount}};
}

Selection selectionFrom(const QJsonValue& value)
{
    Selection selection{listFrom(value["ids"], classIdFrom), unpackedFrom<Key>(value["pieces"]),
                        value["regions"].toInt()};
    std::ranges::sort(selection.pieces);
    return selection;
}

} // namespace swarmseg

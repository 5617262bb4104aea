#include "core/formats/classes/objects_json.h"

#include "core/engine/base/text.h"
#include "core/formats/classes/classes_json.h"

#include <utility>

namespace swarmseg {
namespace {

QJsonValue cornerJson(Corner corner)
{
    return QJsonArray{corner.x, corner.y};
}

Corner cornerFrom(const QJsonValue& value)
{
    const auto coordinate = [&](int axis) {
        const int number = value[axis].toInt(std::numeric_limits<int>::max());
        requireThat(number >= -Corner::maxOutside && number <= Photo::maxPixels,
                    "a corner or a click needs two whole numbers");
        return number;
    };
    return {coordinate(0), coordinate(1)};
}

struct ShapeJson {
    using Entry = std::pair<QString, QJsonValue>;

    Entry operator()(const Click& click) const { return {"click", cornerJson(click.pixel)}; }
    Entry operator()(const Loop& loop) const { return {"loop", polygonJson(loop.corners)}; }
    Entry operator()(const Scribble& scribble) const { return {"scribble", maskJson(scribble.pixels)}; }
    Entry operator()(const Patch& patch) const { return {"patch", maskJson(patch.pixels)}; }
    Entry operator()(const Inversion& /*inversion*/) const { return {"invert", true}; }
    Entry operator()(const Restart& /*restart*/) const { return {"restart", true}; }
};

Mark::Shape shapeFrom(const QJsonValue& value)
{
    if (value["click"].isArray()) {
        return Click{cornerFrom(value["click"])};
    }
    if (value["loop"].toArray().size() >= 3) {
        return Loop{polygonFrom(value["loop"])};
    }
    if (value["scribble"].isArray()) {
        return Scribble{maskFrom(value["scribble"])};
    }
    if (value["patch"].isArray()) {
        return Patch{maskFrom(value["patch"])};
    }
    requireThat(value["invert"].toBool() || value["restart"].toBool(),
                R"(a mark needs a "click", a "loop", a "scribble" or a "patch")");
    return value["invert"].toBool() ? Mark::Shape(Inversion()) : Restart();
}

int numberFrom(const QJsonValue& object, const char* key, int lowest, int highest)
{
    const int number = object[key].toInt(lowest - 1);
    requireThat(number >= lowest && number <= highest, "an object needs its " + inQuotes(key) + " from " +
                                                           std::to_string(lowest) + " to " +
                                                           std::to_string(highest));
    return number;
}

} // namespace

QJsonArray polygonJson(const Polygon& polygon)
{
    return listJson(polygon, cornerJson);
}

Polygon polygonFrom(const QJsonValue& list)
{
    return listFrom(list, cornerFrom);
}

QJsonArray maskJson(const Mask& mask)
{
    constexpr std::size_t maxPacked = 300'000; // A list may be only so long.
    QJsonArray lists;
    std::vector<std::int64_t> numbers;
    for (int y = mask.rows().begin; y < mask.rows().end; ++y) {
        for (const Interval run : mask.row(y)) {
            if (numbers.size() == maxPacked) {
                lists.append(packedJson(std::exchange(numbers, {})));
            }
            numbers.insert(numbers.end(), {y, run.begin, run.end});
        }
    }
    return lists << packedJson(numbers);
}

Mask maskFrom(const QJsonValue& list)
{
    using Triple = std::array<int, 3>;
    std::vector<Triple> runs;
    for (const QJsonValue packed : list.toArray()) {
        const auto numbers = unpackedFrom<std::int64_t>(packed);
        requireThat(numbers.size() % 3 == 0 && std::ranges::all_of(numbers,
                                                                   [](std::int64_t number) {
                                                                       return number >= 0 &&
                                                                              number <= Photo::maxPixels;
                                                                   }),
                    "the pixels of a mark or an area need three whole numbers for each run");
        for (auto run = numbers.begin(); run != numbers.end(); run += 3) {
            runs.push_back({static_cast<int>(run[0]), static_cast<int>(run[1]), static_cast<int>(run[2])});
        }
    }
    if (runs.empty()) {
        return {};
    }
    constexpr int maxRows = 10'000'000;
    requireThat(std::ranges::is_sorted(runs) && runs.back()[0] - runs.front()[0] < maxRows,
                "the runs of a mark or an area need to be in order");
    auto next = runs.begin();
    return {{runs.front()[0], runs.back()[0] + 1}, [&](int y, Mask::Row& row) {
                for (; next != runs.end() && (*next)[0] == y; ++next) {
                    row.push_back({(*next)[1], (*next)[2]});
                }
            }};
}

QJsonObject objectsJson(const MarkedObjects& marked)
{
    const auto objectJson = [](const auto& entry) {
        QJsonObject object = styleJson(entry.second.style);
        object.remove("left_out");
        object["id"] = entry.first;
        object["grow"] = entry.second.finish.grow;
        object["feather"] = entry.second.finish.feather;
        return object;
    };
    const auto markJson = [](const Shared<Mark>& mark) {
        const auto [key, shape] = std::visit(ShapeJson(), mark->shape);
        return QJsonObject{{"object", mark->object}, {"keeps", mark->keeps}, {key, shape}};
    };
    return {{"objects", listJson(marked.objects, objectJson)}, {"marks", listJson(marked.marks, markJson)}};
}

MarkedObjects objectsFrom(const QJsonValue& value)
{
    MarkedObjects marked{{}, {}};
    for (const QJsonValue object : value["objects"].toArray()) {
        const ClassStyle style = styleFrom(object, "an object");
        marked.objects[static_cast<ClassId>(numberFrom(object, "id", 1, maxClusters))] = {
            {style.name, style.color},
            {numberFrom(object, "grow", -EdgeFinish::maxDistance, EdgeFinish::maxDistance),
             numberFrom(object, "feather", 0, EdgeFinish::maxDistance)}};
    }
    requireThat(!marked.objects.empty(), R"(a selection needs "objects")");
    marked.marks = listFrom(value["marks"], [](const QJsonValue& mark) {
        return Shared(Mark{shapeFrom(mark), mark["keeps"].toBool(true), classIdFrom(mark["object"])});
    });
    return marked;
}

} // namespace swarmseg

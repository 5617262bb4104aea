#include "core/formats/images/truth_file.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/label_values.h"

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace swarmseg {
namespace {

ClassMap regionsIn(const ReadValues& read, const Photo& photo)
{
    constexpr std::size_t mostRegions = 20'000;
    auto map = std::make_shared<PieceMap>(photo.width(), photo.height());
    std::unordered_map<std::uint64_t, ClassId> ids{{transparentValue, 0}};
    std::vector<std::uint64_t> values(photo.width());
    bool scoresAny = false;
    for (int y = 0; y < photo.height(); ++y) {
        read(y, values);
        ClassId* row = map->row(y);
        for (int x = 0; x < photo.width(); ++x) {
            row[x] = x > 0 && values[x] == values[x - 1]
                         ? row[x - 1]
                         : ids.try_emplace(values[x], ids.size()).first->second;
            scoresAny = scoresAny || (row[x] != 0 && photo.counts(x, y));
        }
        if (ids.size() > mostRegions + 1) {
            throw Refusal("it has more than " + std::to_string(mostRegions) +
                          " different values, so it is no segmentation");
        }
    }
    if (!scoresAny) {
        throw Refusal("it is transparent wherever the photo counts");
    }
    return {map, std::vector<Color>(ids.size() - 1)};
}

} // namespace

ClassMap readTruth(const Path& file, const Photo& photo)
{
    try {
        return regionsIn(labelValuesOf(file, photo), photo);
    } catch (const Refusal& refusal) {
        throw Failure("use the truth", file, refusal.what());
    }
}

} // namespace swarmseg

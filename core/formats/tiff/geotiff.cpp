// The tags and keys are those of the OGC GeoTIFF standard.
#include "core/formats/tiff/geotiff.h"

#include <QByteArray>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numbers>
#include <utility>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

constexpr std::uint32_t pixelScaleTag = 33550;
constexpr std::uint32_t tiePointTag = 33922;
constexpr std::uint32_t transformationTag = 34264;
constexpr std::uint32_t keysTag = 34735;
constexpr std::uint32_t doubleParametersTag = 34736;
constexpr std::uint32_t textParametersTag = 34737;
constexpr std::uint32_t noDataTag = 42113;

/// The size of a pixel and the northing of the image's middle, in the units of the map.
struct MapGrid {
    double across;
    double down;
    double northing;
};

std::optional<MapGrid> mapGridOf(const TiffFile& tiff)
{
    const auto scale = tiff.list<double>(pixelScaleTag);
    const auto tie = tiff.list<double>(tiePointTag);
    if (scale.size() >= 2) {
        return MapGrid{std::abs(scale[0]), std::abs(scale[1]),
                       tie.size() >= 6 ? tie[4] - (tiff.height() / 2.0 - tie[1]) * scale[1] : 0};
    }
    const auto matrix = tiff.list<double>(transformationTag);
    if (matrix.size() < 8) {
        return std::nullopt;
    }
    const double across = std::hypot(matrix[0], matrix[4]);
    return MapGrid{across, std::abs(matrix[0] * matrix[5] - matrix[1] * matrix[4]) / across,
                   matrix[7] + (matrix[4] * tiff.width() + matrix[5] * tiff.height()) / 2};
}

/// Those that are one short number.
std::map<int, int> geoKeysOf(const TiffFile& tiff)
{
    const auto directory = tiff.list<std::uint16_t>(keysTag);
    std::map<int, int> keys;
    for (std::size_t entry = 4; entry + 4 <= directory.size(); entry += 4) {
        if (directory[entry + 1] == 0) {
            keys[directory[entry]] = directory[entry + 3];
        }
    }
    return keys;
}

/// The metres on the ground in one unit of the map, to the east and to the north; 0 if that is unknown.
std::pair<double, double> metresInUnit(std::map<int, int> keys, double northing, ImageFacts& facts)
{
    constexpr int modelKey = 1024;
    constexpr int projectionKey = 3072;
    constexpr int linearUnitKey = 3076;
    constexpr int geographicModel = 2;
    constexpr int webMercator = 3857;
    constexpr double equatorRadius = 6'378'137; // WGS 84
    constexpr double squaredEccentricity = 0.00669437999;

    const bool inDegrees = keys[modelKey] == geographicModel;
    if (inDegrees || keys[projectionKey] == webMercator) {
        const double degree = std::numbers::pi / 180;
        const double latitude =
            inDegrees ? northing * degree : std::atan(std::sinh(northing / equatorRadius));
        const double flattening = 1 - squaredEccentricity * std::pow(std::sin(latitude), 2);
        const double east = std::cos(latitude) / std::sqrt(flattening);
        const double north = (1 - squaredEccentricity) / std::pow(flattening, 1.5);
        return inDegrees ? std::pair(east * equatorRadius * degree, north * equatorRadius * degree)
                         : std::pair(east, north * std::cos(latitude));
    }
    const bool isUtm = keys[projectionKey] / 100 == 326 || keys[projectionKey] / 100 == 327;
    if (!keys.contains(linearUnitKey) && !isUtm && keys[projectionKey] != 0) {
        facts.notes.emplace_back("The map does not name its unit of length, which is taken as metres.");
    }
    static const std::map<int, double> metres{{9001, 1}, {9002, 0.3048}, {9003, 1200.0 / 3937}};
    const int unit = keys.try_emplace(linearUnitKey, keys[projectionKey] != 0 ? 9001 : 0).first->second;
    const double length = metres.contains(unit) ? metres.at(unit) : 0;
    return {length, length};
}

/// libtiff writes only tags that it has been told of, and keeps the name that it is given.
void declareTag(const TiffFile& tiff, std::uint32_t tag, TIFFDataType type)
{
    static std::string name = "GeoTIFF";
    const TIFFFieldInfo field{tag,
                              TIFF_VARIABLE,
                              TIFF_VARIABLE,
                              type,
                              FIELD_CUSTOM,
                              1,
                              static_cast<unsigned char>(type != TIFF_ASCII),
                              name.data()};
    TIFFMergeFieldInfo(tiff.get(), &field, 1);
}

} // namespace

void readGeoreference(const TiffFile& tiff, ImageFacts& facts)
{
    const std::optional<MapGrid> grid = mapGridOf(tiff);
    if (!grid && tiff.list<double>(tiePointTag).empty()) {
        return;
    }
    for (const std::uint32_t tag : {pixelScaleTag, tiePointTag, transformationTag, doubleParametersTag}) {
        facts.georeference[tag] = tiff.list<double>(tag);
    }
    facts.georeference[keysTag] = tiff.list<std::uint16_t>(keysTag);
    facts.georeference[textParametersTag] = tiff.text(textParametersTag);
    std::erase_if(facts.georeference,
                  [](const auto& entry) { return std::visit(std::ranges::empty, entry.second); });

    if (grid) {
        const auto [east, north] = metresInUnit(geoKeysOf(tiff), grid->northing, facts);
        if (const double area = east * grid->across * north * grid->down; std::isnormal(area) && area > 0) {
            facts.calibration = {1 / (east * grid->across), 1 / (north * grid->down), "m"};
        }
    }
}

void writeGeoreference(const TiffFile& tiff, const Georeference& tags)
{
    for (const auto& [tag, value] : tags) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            declareTag(tiff, tag, TIFF_ASCII);
            TIFFSetField(tiff.get(), tag, text->c_str());
        } else {
            declareTag(tiff, tag,
                       std::holds_alternative<std::vector<double>>(value) ? TIFF_DOUBLE : TIFF_SHORT);
            const auto set = [&, id = tag](const auto& list) {
                TIFFSetField(tiff.get(), id, static_cast<int>(list.size()), list.data());
            };
            std::visit(set, value);
        }
    }
}

std::optional<double> noDataOf(const TiffFile& tiff)
{
    bool isNumber = false;
    const double value = QByteArray::fromStdString(tiff.text(noDataTag)).trimmed().toDouble(&isNumber);
    return isNumber ? std::optional(value) : std::nullopt;
}

void writeNoData(const TiffFile& tiff, const std::string& value)
{
    writeGeoreference(tiff, {{noDataTag, value}});
}

} // namespace swarmseg

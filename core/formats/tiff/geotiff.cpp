// The tags and keys are those of the OGC GeoTIFF standard.
#include "core/formats/tiff/geotiff.h"

#include <QByteArray>
#include <QXmlStreamReader>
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
constexpr std::uint32_t gdalMetadataTag = 42112;
constexpr std::uint32_t noDataTag = 42113;

constexpr int modelKey = 1024;
constexpr int rasterKey = 1025;
constexpr int geographicKey = 2048;
constexpr int projectionKey = 3072;
constexpr int geographicModel = 2;

template <typename Value>
std::vector<Value> listIn(const Georeference& tags, std::uint32_t tag)
{
    const auto found = tags.find(tag);
    return found != tags.end() ? std::get<std::vector<Value>>(found->second) : std::vector<Value>();
}

/// Those that are one short number.
std::map<int, int> geoKeysOf(const Georeference& tags)
{
    const auto directory = listIn<std::uint16_t>(tags, keysTag);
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
    constexpr int linearUnitKey = 3076;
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
    const auto isMissing = [&](std::uint32_t tag) { return tiff.list<double>(tag).empty(); };
    if (std::ranges::all_of(std::array{pixelScaleTag, tiePointTag, transformationTag}, isMissing)) {
        return;
    }
    for (const std::uint32_t tag : {pixelScaleTag, tiePointTag, transformationTag, doubleParametersTag}) {
        facts.georeference[tag] = tiff.list<double>(tag);
    }
    facts.georeference[keysTag] = tiff.list<std::uint16_t>(keysTag);
    facts.georeference[textParametersTag] = tiff.text(textParametersTag);
    std::erase_if(facts.georeference,
                  [](const auto& entry) { return std::visit(std::ranges::empty, entry.second); });

    if (const auto frame = mapFrameOf(facts.georeference)) {
        const auto& matrix = frame->toMap;
        const double across = std::hypot(matrix[0], matrix[3]);
        const double down = std::abs(matrix[0] * matrix[4] - matrix[1] * matrix[3]) / across;
        const double northing = matrix[5] + (matrix[3] * tiff.width() + matrix[4] * tiff.height()) / 2;
        const auto [east, north] = metresInUnit(geoKeysOf(facts.georeference), northing, facts);
        if (const double area = east * across * north * down; std::isnormal(area) && area > 0) {
            facts.calibration = {1 / (east * across), 1 / (north * down), "m"};
        }
    }
}

std::optional<MapFrame> mapFrameOf(const Georeference& tags)
{
    MapFrame frame;
    auto& matrix = frame.toMap;
    if (const auto scale = listIn<double>(tags, pixelScaleTag); scale.size() >= 2) {
        auto tie = listIn<double>(tags, tiePointTag);
        tie.resize(6);
        matrix = {scale[0], 0, tie[3] - tie[0] * scale[0], 0, -scale[1], tie[4] + tie[1] * scale[1]};
    } else if (const auto given = listIn<double>(tags, transformationTag); given.size() >= 8) {
        matrix = {given[0], given[1], given[3], given[4], given[5], given[7]};
    } else {
        return std::nullopt;
    }
    std::map<int, int> keys = geoKeysOf(tags);
    constexpr int pixelIsPoint = 2; // The tags then place the middle of a pixel.
    if (keys[rasterKey] == pixelIsPoint) {
        matrix[2] -= (matrix[0] + matrix[1]) / 2;
        matrix[5] -= (matrix[3] + matrix[4]) / 2;
    }
    constexpr int userDefined = 32767;
    if (const int code = keys[keys[modelKey] == geographicModel ? geographicKey : projectionKey];
        code > 0 && code < userDefined) {
        frame.epsg = code;
    }
    return std::ranges::all_of(matrix, [](double entry) { return std::isfinite(entry); })
               ? std::optional(frame)
               : std::nullopt;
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

std::vector<std::string> gdalBandNames(const TiffFile& tiff)
{
    std::vector<std::string> names;
    QXmlStreamReader xml(QByteArray::fromStdString(tiff.text(gdalMetadataTag)));
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement ||
            xml.attributes().value("role") != u"description") {
            continue;
        }
        if (const int band = xml.attributes().value("sample").toInt(); band >= 0 && band < tiff.samples()) {
            names.resize(std::max<std::size_t>(names.size(), band + 1));
            names[band] = xml.readElementText().toStdString();
        }
    }
    return names;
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

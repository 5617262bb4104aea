// After RFC 7946, with the "crs" member of its forerunner, which GDAL still reads. QuPath reads "objectType",
// "name", "classification" and "measurements"; a GIS makes columns of the plain properties.
#include "core/formats/outlines/geojson_writer.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/outlines/rings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <format>

namespace swarmseg {
namespace {

std::string jsonStringOf(const std::string& text)
{
    const QByteArray list =
        QJsonDocument(QJsonArray{QString::fromStdString(escapedText(text))}).toJson(QJsonDocument::Compact);
    return list.sliced(1, list.size() - 2).toStdString();
}

/// An outer ring runs counterclockwise where y points up.
void appendRing(std::string& text, Polygon ring, const MapFrame& frame)
{
    const auto& matrix = frame.toMap;
    const bool isInPixels = matrix == MapFrame().toMap;
    ring.push_back(ring.front());
    if (matrix[0] * matrix[4] < matrix[1] * matrix[3]) {
        std::ranges::reverse(ring);
    }
    text += '[';
    for (const Corner corner : ring) {
        const auto appendCoordinate = [&](int pixels, std::size_t row) {
            if (isInPixels) {
                appendNumber(text, pixels);
            } else {
                text += toText(matrix[row] * corner.x + matrix[row + 1] * corner.y + matrix[row + 2], 15);
            }
        };
        text += '[';
        appendCoordinate(corner.x, 0);
        text += ',';
        appendCoordinate(corner.y, 3);
        text += "],";
    }
    text.back() = ']';
}

/// A polygon's inside must be connected, so pixels that touch only at a corner are in two. Within one, no
/// ring then touches itself.
void appendGeometry(std::string& text, Shape shape, const MapFrame& frame)
{
    const Shapes patches = componentsOf(shape, Connectivity::Sides);
    const bool isMulti = patches.size() > 1;
    text += isMulti ? R"({"type":"MultiPolygon","coordinates":[)" : R"({"type":"Polygon","coordinates":)";
    for (const Shape patch : patches.all()) {
        text += '[';
        for (Polygon& ring : ringsOf(patch)) {
            appendRing(text, std::move(ring), frame);
            text += ',';
        }
        text.back() = ']';
        text += ',';
    }
    text.pop_back();
    text += isMulti ? "]}" : "}";
}

} // namespace

void writeGeoJson(QIODevice& device, const OutlineSet& outlines, const MapFrame& frame,
                  const std::stop_token& cancel)
{
    const std::vector<std::string> keys(std::from_range,
                                        outlines.measureNames | std::views::transform(jsonStringOf));
    const std::string common =
        std::format(R"("objectType":"{}","unit":{})", outlines.areObjects ? "detection" : "annotation",
                    jsonStringOf(outlines.unit));
    const auto featureText = [&](std::size_t index) {
        const Outlined outlined = outlines.at(index);
        std::string measures;
        for (const auto& [key, value] : std::views::zip(keys, outlined.measures)) {
            measures += std::isfinite(value) ? ',' + key + ':' + toText(value, 10) : "";
        }
        const auto [red, green, blue] = outlined.color;
        std::string text = std::format(
            R"({0}{{"type":"Feature","properties":{{{1},"number":{2},"name":{3},"class":{4},"fill":"{5}"{6},)"
            R"("classification":{{"name":{4},"color":[{7},{8},{9}]}},"measurements":{{{10}}}}},"geometry":)",
            index > 0 ? ",\n" : "\n", common, outlined.number, jsonStringOf(outlined.name),
            jsonStringOf(outlined.className), toHex(outlined.color), measures, red, green, blue,
            measures.substr(1));
        appendGeometry(text, outlined.shape, frame);
        return text + '}';
    };

    put(device, R"({"type":"FeatureCollection",)");
    if (frame.epsg) {
        put(device,
            std::format(R"("crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{}"}}}},)",
                        *frame.epsg));
    }
    put(device, R"("description":)" + jsonStringOf(outlines.provenance.text()) + R"(,"features":[)");
    const std::size_t batchSize = outlines.size / 4096 + 1;
    putInOrder(device, (outlines.size + batchSize - 1) / batchSize, [&](std::size_t batch) {
        throwIfCancelled(cancel);
        std::string text;
        for (std::size_t index = batch * batchSize; index < std::min((batch + 1) * batchSize, outlines.size);
             ++index) {
            text += featureText(index);
        }
        return text;
    });
    put(device, "\n]}\n");
}

} // namespace swarmseg

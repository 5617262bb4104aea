#include "core/formats/outlines/outline_set.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/outlines/geojson_writer.h"
#include "core/formats/outlines/roi_writer.h"

namespace swarmseg {

void checkOutlinesName(const Path& file)
{
    if (!std::ranges::contains(std::array<std::string_view, 3>{"geojson", "json", "zip"},
                               lowerCaseExtension(file))) {
        throw InvalidSetting("Outlines are written as GeoJSON or as a set of ImageJ ROIs, but " +
                             inQuotes(file.string()) + " does not end in .geojson or .zip.");
    }
}

std::string writeOutlines(const Path& file, const OutlineSet& outlines, const ImageFacts& facts,
                          const std::stop_token& cancel)
{
    checkOutlinesName(file);
    if (lowerCaseExtension(file) == "zip") {
        writeFile(file, [&](QIODevice& device) { writeRoiSet(device, outlines, cancel); });
        return {};
    }
    const std::optional<MapFrame> frame = mapFrameOf(facts.georeference);
    writeFile(file,
              [&](QIODevice& device) { writeGeoJson(device, outlines, frame.value_or(MapFrame()), cancel); });
    if (frame && !frame->epsg) {
        return "The map's coordinate system has no EPSG code, so the outlines cannot name it. Give them that "
               "of the image.";
    }
    return !frame && !facts.georeference.empty()
               ? "The map has only control points, so the outlines are in pixels."
               : "";
}

} // namespace swarmseg

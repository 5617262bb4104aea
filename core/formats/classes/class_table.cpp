#include "core/formats/classes/class_table.h"

#include "core/engine/base/numbers.h"

#include <cmath>

namespace swarmseg {
namespace {

void addPlaceCells(CsvWriter& csv, const std::optional<Footprint>& footprint)
{
    const Footprint place = footprint.value_or(Footprint());
    const auto add = [&](double value) {
        csv.number(place.pixels > 0 ? std::optional(std::round(100 * value) / 100) : std::nullopt);
    };
    for (const double value : {place.place(0), place.place(1)}) {
        add(value);
    }
    for (const int value : {place.lowest[0], place.lowest[1], place.extent(0), place.extent(1)}) {
        add(value);
    }
}

} // namespace

std::vector<ClassRow> rowsOf(const Legend& legend)
{
    std::vector<ClassRow> rows;
    const auto addRows = [&](const Legend& sized, const std::string& within) {
        const std::int64_t total = sized.countedSize();
        for (const ShownClass& shown : sized.counted()) {
            rows.push_back({shown.id, shown.name(), toHex(shown.color), shown.size, total, within,
                            within.empty() ? shown.footprint : std::nullopt, shown.bandMeans});
        }
    };
    addRows(legend, "");
    for (const AreaTally& area : legend.areas) {
        if (area.excluded) {
            rows.push_back({0, "Excluded", "", area.pixels, std::nullopt, area.name});
        } else {
            addRows(legend.within(area), area.name);
        }
    }
    return rows;
}

std::string classesCsv(const Legend& legend, const std::optional<Scale>& scale,
                       const std::optional<Provenance>& provenance)
{
    CsvWriter csv;
    csv.texts(sizeColumns);
    if (legend.ofRegions) {
        csv.texts(std::array{"x", "y", "left", "top", "width", "height"});
    }
    addMeanColumns(csv, legend.bandNames);
    if (!legend.areas.empty()) {
        csv.text("within");
    }
    if (provenance) {
        csv.texts(Provenance::columns);
    }
    csv.endRow();
    for (const ClassRow& row : rowsOf(legend)) {
        addSizeCells(csv, row, scale);
        if (legend.ofRegions) {
            addPlaceCells(csv, row.footprint);
        }
        addMeanCells(csv, row, legend.bandNames.size());
        if (!legend.areas.empty()) {
            csv.text(row.within);
        }
        if (provenance) {
            provenance->addCells(csv);
        }
        csv.endRow();
    }
    return csv.file();
}

void addSizeCells(CsvWriter& csv, const ClassRow& row, const std::optional<Scale>& scale)
{
    const auto pixels = static_cast<double>(row.pixels);
    csv.number(row.id).text(row.name).number(pixels);
    if (row.ofPixels) {
        const auto total = static_cast<double>(*row.ofPixels);
        csv.number(total > 0 ? std::round(1e10 * (pixels / total)) / 1e8 : 0).number(total);
    } else {
        csv.number(std::nullopt).number(std::nullopt);
    }
    csv.number(scale ? std::optional(scale->areaOf(row.pixels)) : std::nullopt)
        .text(scale ? scale->unit + "^2" : "")
        .text(row.color);
}

void addMeanColumns(CsvWriter& csv, const std::vector<std::string>& bandNames)
{
    for (const std::string& name : bandNames) {
        csv.text("mean_" + name);
    }
}

void addMeanCells(CsvWriter& csv, const ClassRow& row, std::size_t bandCount)
{
    for (std::size_t band = 0; band < bandCount; ++band) {
        csv.formatted(band < row.bandMeans.size() && std::isfinite(row.bandMeans[band])
                          ? rounded(row.bandMeans[band], 8)
                          : "");
    }
}

} // namespace swarmseg

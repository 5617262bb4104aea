#include "core/workflows/batch/areas_table.h"

#include "core/engine/base/text.h"
#include "core/formats/classes/class_table.h"

namespace swarmseg {
namespace {

std::string flagsOf(const PhotoAreas& photo)
{
    return joinSentences({photo.flag != nullptr ? photo.flag->word : "",
                          photo.hasDoubtfulScale ? "scale" : "", photo.hasUnreadPages ? "pages" : ""});
}

/// A count stands in the row of its class. Objects that are not of just one class that has a row get rows of
/// their own. With what stands out, the classes play no part.
std::vector<std::pair<ClassRow, std::optional<std::int64_t>>> countedRowsOf(const PhotoAreas& photo,
                                                                            const std::set<ClassId>& counted)
{
    std::vector<std::pair<ClassRow, std::optional<std::int64_t>>> rows;
    for (const ClassRow& row :
         photo.objects&& counted.empty() ? std::vector<ClassRow>() : rowsOf(photo.legend)) {
        rows.emplace_back(row, std::nullopt);
    }
    if (!photo.objects) {
        return rows;
    }
    const auto addCount = [&](const std::string& within, const ObjectTally::Sum& sum) {
        const auto own = std::ranges::find_if(rows, [&](const auto& row) {
            return counted == std::set{row.first.id} && row.first.within == within;
        });
        if (own != rows.end()) {
            own->second = sum.count;
        } else {
            rows.emplace_back(
                ClassRow{0, nameOfCounted(counted, photo.legend), "", sum.pixels, std::nullopt, within},
                sum.count);
        }
    };
    addCount("", photo.objects->whole);
    auto areas = photo.legend.areas | std::views::filter(std::not_fn(&AreaTally::excluded));
    for (const auto& [area, sum] : std::views::zip(areas, photo.objects->inAreas)) {
        addCount(area.name, sum);
    }
    return rows;
}

} // namespace

std::string AreasTable::textFor(const std::vector<PhotoAreas>& photos) const
{
    const bool hasAreas =
        std::ranges::any_of(photos, [](const PhotoAreas& photo) { return !photo.legend.areas.empty(); });
    CsvWriter csv;
    csv.text("file").texts(sizeColumns).text(isTaught ? "doubt" : "rms_distance").text("flag");
    addMeanColumns(csv, bandNames);
    if (hasAreas) {
        csv.text("within");
    }
    if (counting) {
        csv.text("count");
    }
    csv.texts(Provenance::columns).endRow();
    for (const PhotoAreas& photo : photos) {
        for (const auto& [row, count] : countedRowsOf(photo, counting.value_or(CountPlan()).classes)) {
            addSizeCells(csv.text(photo.file.string()), row, photo.scale);
            csv.number(isTaught ? std::round(1e4 * photo.misfit.doubt) / 1e4
                                : std::round(100 * std::sqrt(photo.misfit.mse)) / 100)
                .text(flagsOf(photo));
            addMeanCells(csv, row, bandNames.size());
            if (hasAreas) {
                csv.text(row.within);
            }
            if (counting) {
                csv.number(count);
            }
            provenance.addCells(csv);
            csv.endRow();
        }
    }
    return csv.file();
}

} // namespace swarmseg

#include "core/formats/counting/object_table.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

namespace swarmseg {

std::string ObjectTable::header() const
{
    CsvWriter csv;
    csv.text("file").text("object").text("class").text("unit");
    for (const ObjectColumn& column : objects.all->columns) {
        csv.text(column.name);
    }
    csv.text("within").text("rules").texts(Provenance::columns).endRow();
    return csv.rows();
}

std::string ObjectTable::rows(std::size_t first, std::size_t count) const
{
    const MeasuredObjects& all = *objects.all;
    const std::string file = CsvWriter().text(photo.string()).rows();
    const std::string kind = CsvWriter().text(className).text(all.unit).rows();
    CsvWriter origin;
    provenance.addCells(origin.text(rulesText(objects.plan)));

    CsvWriter csv;
    for (std::size_t index = first; index < std::min(first + count, objects.count()); ++index) {
        const std::uint32_t shape = objects.shapeOfNumber[index];
        csv.formatted(file).formatted(std::to_string(index + 1)).formatted(kind);
        for (const double value : all.values.row(shape)) {
            constexpr int digits = 7;
            const bool isWhole = std::abs(value) < 1e15 && value == std::round(value);
            csv.formatted(isWhole ? std::to_string(std::llround(value)) : toText(value, digits));
        }
        const auto area =
            std::ranges::find_if(all.areas, [&](const auto& each) { return each.holds[shape]; });
        csv.text(area != all.areas.end() ? area->name : "").formatted(origin.rows()).endRow();
    }
    return csv.rows();
}

std::string_view ObjectTable::withoutHeader(std::string_view table)
{
    const std::string end = CsvWriter().texts(Provenance::columns).rows() + '\n';
    const std::size_t found = table.find(end);
    return found != std::string_view::npos ? table.substr(found + end.size()) : "";
}

void ObjectTable::write(const Path& file, const std::stop_token& cancel) const
{
    constexpr std::size_t batchSize = 512;
    const std::string everyText =
        header() + rows(0, 1) + join(objects.all->areas, "", &MeasuredObjects::AreaMembers::name);
    writeFile(file, [&](QIODevice& device) {
        put(device,
            std::string(asCsvFile(everyText).starts_with(byteOrderMark) ? byteOrderMark : "") + header());
        putInOrder(device, objects.count() / batchSize + 1, [&](std::size_t batch) {
            throwIfCancelled(cancel);
            return rows(batch * batchSize, batchSize);
        });
    });
}

std::string rulesText(const CountPlan& plan)
{
    std::vector<std::string> words;
    for (const Parameter& parameter : ObjectRules::parameters()) {
        if (plan.rules.chosen.contains(parameter.name)) {
            words.push_back(parameter.name + "=" + parameter.format(plan.rules.valueOf(parameter)));
        }
    }
    for (const auto& [column, range] : plan.limits) {
        words.push_back(limitText(column, range));
    }
    return join(words, " ");
}

} // namespace swarmseg

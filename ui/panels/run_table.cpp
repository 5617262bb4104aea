#include "ui/panels/run_table.h"

#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/naming.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/text.h"

namespace swarmseg {

namespace {

/// k is the number of clusters that were asked for, so it is no name for a number of regions.
QString countTitle(const Comparison& comparison)
{
    const auto ofRegions = std::ranges::count_if(comparison.contenders, [](const Contender& each) {
        return each.settings.find<RegionOptions>() != nullptr;
    });
    if (ofRegions == 0) {
        return "k";
    }
    return ofRegions == std::ssize(comparison.contenders) ? RunTable::tr("Regions")
                                                          : RunTable::tr("k or regions");
}

} // namespace

RunTable::RunTable(RunList& runs, QWidget* parent)
    : GridView(tr("Runs"), parent), runs_(runs), refreshing_(20, [this] { refresh(); })
{
    refreshing_.follow(runs_, &RunList::changed);
    connect(this, &GridView::rowsChosen, this, [this](const std::vector<int>& rows) {
        if (!rows.empty() && std::cmp_less(rows.front(), runs_.size())) {
            runs_.select(rows.front());
        }
    });
}

void RunTable::refresh()
{
    const Comparison& comparison = runs_.comparison();
    GridModel::Row header{{tr("Run")}};
    std::vector<GridModel::Row> rows;
    rows.reserve(runs_.size());
    for (const Contender& contender : comparison.contenders) {
        rows.push_back(
            {{.text = toQString(contender.title), .swatch = toQColor(colorOf(contender.settings))}});
    }
    for (const Measure& measure : measures()) {
        if (measure.appliesTo(comparison)) {
            header.push_back({measure.key == "k" ? countTitle(comparison) : toQString(measure.title), 0,
                              toQString(measure.help)});
            for (std::size_t index = 0; index < rows.size(); ++index) {
                const auto value = measure.valueOf(comparison.contenders[index]);
                rows[index].push_back({value ? shown(*value, measure.digits) : "",
                                       value.value_or(qInf()),
                                       toQString(measure.help),
                                       {},
                                       measure.isBest(comparison, index)});
            }
        }
    }
    setCells(std::move(header), std::move(rows));
    selectRows(runs_.size() > 1 ? std::vector{static_cast<int>(comparison.selected)} : std::vector<int>());
}

} // namespace swarmseg

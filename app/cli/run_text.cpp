#include "app/cli/run_text.h"

#include "app/cli/terminal.h"
#include "core/base/numbers.h"
#include "core/comparison/measures.h"
#include "core/comparison/race.h"
#include "core/comparison/verdict.h"
#include "core/io/run_json.h"

#include <iostream>

namespace swarmseg::cli {
namespace {

std::string textOf(const Measure& measure, const Contender& contender)
{
    const auto value = measure.valueOf(contender);
    return value ? rounded(*value, measure.digits) : "-";
}

void printRun(const Comparison& comparison)
{
    const Contender& contender = comparison.contenders.front();
    TextRows figures{{"Algorithm", contender.title}};
    for (const Measure& measure : measures()) {
        if (measure.isColumn && measure.valueOf(contender)) {
            figures.push_back({measure.title, textOf(measure, contender)});
        }
    }
    printTable(figures);
    std::cout << '\n';

    const bool isPhoto = comparison.data->isPhoto();
    const Legend& legend = contender.legend;
    const auto& scale = comparison.scale;
    TextRows classes{{legend.ofRegions ? "Region" : "Class", isPhoto ? "Colour" : "Spread",
                      isPhoto ? "Pixels" : "Rows", "Share", scale ? scale->unit + "^2" : ""}};
    if (legend.ofRegions) {
        classes.front().insert(classes.front().end(), {"x", "y"});
    }
    for (const ShownClass& shown : legend.classes) {
        classes.push_back(
            {std::to_string(classes.size()) + " " + shown.style.name,
             isPhoto ? toHex(shown.color)
                     : rounded(contender.run->segmentation.clusters[shown.clusters.front()].spread(), 4),
             std::to_string(shown.size),
             shown.style.leftOut ? "left out" : rounded(100 * legend.share(shown), 4) + "%",
             scale ? rounded(scale->areaOf(shown.size)) : ""});
        if (const auto footprint = shown.footprint) {
            classes.back().insert(classes.back().end(), {std::to_string(std::lround(footprint->place(0))),
                                                         std::to_string(std::lround(footprint->place(1)))});
        }
    }
    printTable(classes);
    std::cout << "Shares are of " << legend.keptSize() << ' ' << comparison.baseOfShares(0) << ".\n";
}

void printComparison(const Comparison& comparison)
{
    TextRows rows(comparison.contenders.size() + 1);
    const auto addColumn = [&](const std::string& title, const auto& cell) {
        rows.front().push_back(title);
        for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
            rows[index + 1].push_back(cell(index));
        }
    };
    addColumn("Run", [&](std::size_t index) { return comparison.contenders[index].title; });
    addColumn("Error", [&](std::size_t index) { return standingOf(comparison, index); });
    for (const Measure& measure : measures()) {
        if (measure.appliesTo(comparison)) {
            addColumn(measure.title,
                      [&](std::size_t index) { return textOf(measure, comparison.contenders[index]); });
        }
    }
    printTable(rows);
    std::cout << '\n' << verdictOf(comparison) << '\n';
}

} // namespace

std::vector<std::shared_ptr<const Run>> raceWithProgress(const Dataset& data,
                                                         const std::vector<Settings>& lineup)
{
    ProgressLine line;
    return race(data, lineup, {.onProgress = [&](std::size_t /*index*/, const Progress& progress) {
                    line.show(progress.fraction);
                }});
}

void printResults(const Comparison& comparison, bool asJson, const QJsonObject& timing)
{
    const bool several = comparison.contenders.size() > 1;
    QJsonArray runs;
    for (const Contender& contender : comparison.contenders) {
        const std::string& notice = contender.run->notice;
        printNotice(several && !notice.empty() ? contender.title + ": " + notice : notice);
        if (asJson) {
            runs.append(toJson(comparison, runs.size()));
        }
    }
    if (asJson) {
        QJsonObject json = several ? QJsonObject{{"runs", runs}, {"verdict", verdictOf(comparison).c_str()}}
                                   : runs[0].toObject();
        json["timing_ms"] = timing;
        std::cout << toText(json);
    } else if (several) {
        printComparison(comparison);
    } else {
        printRun(comparison);
    }
}

} // namespace swarmseg::cli

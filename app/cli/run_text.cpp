#include "app/cli/run_text.h"

#include "app/cli/terminal.h"
#include "core/base/numbers.h"
#include "core/comparison/measures.h"

#include <iostream>

namespace swarmseg::cli {
namespace {

std::string textOf(const Measure& measure, const Contender& contender)
{
    const auto value = measure.valueOf(contender);
    return value ? rounded(*value, measure.digits) : "-";
}

} // namespace

void printRun(const Contender& contender)
{
    TextRows figures{{"Algorithm", contender.title}};
    for (const Measure& measure : measures()) {
        if (measure.valueOf(contender)) {
            figures.push_back({measure.title, textOf(measure, contender)});
        }
    }
    printTable(figures);
    std::cout << '\n';

    const Segmentation& segmentation = contender.run->segmentation;
    TextRows classes{{"Class", "Colour", "Pixels", "Share"}};
    for (const Cluster& cluster : segmentation.clusters) {
        classes.push_back({std::to_string(classes.size()), toHex(cluster.color), std::to_string(cluster.size),
                           rounded(100 * segmentation.share(cluster), 4) + "%"});
    }
    printTable(classes);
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
    addColumn("Error", [&](std::size_t index) { return comparison.standing(index); });
    for (const Measure& measure : measures()) {
        if (measure.appliesTo(comparison)) {
            addColumn(measure.title,
                      [&](std::size_t index) { return textOf(measure, comparison.contenders[index]); });
        }
    }
    printTable(rows);
    std::cout << '\n' << comparison.verdict() << '\n';
}

} // namespace swarmseg::cli

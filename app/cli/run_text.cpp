#include "app/cli/run_text.h"

#include "app/cli/terminal.h"
#include "core/engine/base/numbers.h"
#include "core/formats/classes/class_table.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/quality.h"
#include "core/workflows/comparison/race.h"
#include "core/workflows/comparison/run_json.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "core/workflows/comparison/verdict.h"
#include "core/workflows/project/photo_input.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>

namespace swarmseg::cli {
namespace {

std::string textOf(const Measure& measure, const Contender& contender)
{
    const auto value = measure.valueOf(contender);
    return value ? rounded(*value, measure.digits) : "-";
}

void printClasses(const Comparison& comparison, const Legend& legend)
{
    const bool isPhoto = comparison.input->isPhoto();
    const auto& scale = comparison.scale;
    const char* kind = legend.ofRegions ? "Region" : "Class";
    TextRows rows{{comparison.isOfObjects() ? "Object" : kind, isPhoto ? "Colour" : "Spread",
                   isPhoto ? "Pixels" : "Rows", "Share", scale ? scale->unit + "^2" : ""}};
    if (legend.ofRegions) {
        rows.front().insert(rows.front().end(), {"x", "y"});
    }
    rows.front().insert(rows.front().end(), legend.bandNames.begin(), legend.bandNames.end());
    for (const ShownClass& shown : legend.classes) {
        rows.push_back(
            {std::to_string(shown.id) + " " + shown.style.name,
             isPhoto
                 ? toHex(shown.color)
                 : rounded(
                       comparison.contenders.front().run->partition.parts[shown.part.value_or(0)].spread(),
                       4),
             std::to_string(shown.size),
             shown.style.leftOut ? "left out" : rounded(100 * legend.share(shown), 4) + "%",
             scale ? rounded(scale->areaOf(shown.size)) : ""});
        if (const auto footprint = shown.footprint; footprint && footprint->pixels > 0) {
            rows.back().insert(rows.back().end(), {std::to_string(std::lround(footprint->place(0))),
                                                   std::to_string(std::lround(footprint->place(1)))});
        }
        std::ranges::transform(shown.bandMeans, std::back_inserter(rows.back()),
                               [](double mean) { return rounded(mean); });
    }
    printTable(rows);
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
    if (contender.settings.hasCentres()) {
        printTable(figures);
        std::cout << '\n';
    }

    const Legend legend = comparison.measuredLegend(0);
    printClasses(comparison, legend);
    std::cout << "Shares are of " << legend.countedSize() << ' ' << comparison.baseOfShares(0) << ".\n";
    if (const MappedBands* mapped =
            comparison.input->isPhoto() ? comparison.input->asPhoto()->photo().bands() : nullptr) {
        const BandMapping& mapping = mapped->mapping;
        std::cout << "Clustered: " << join(mapping.clustered, ", ", [&](int band) {
            return mapping.names[band] + " " + rounded(mapping.ranges.at(band).low) + ".." +
                   rounded(mapping.ranges.at(band).high);
        }) << ". The last columns are means.\n";
    }
    for (const AreaTally& area : legend.areas) {
        std::cout << '\n'
                  << area.name << ": " << area.pixels
                  << (area.excluded ? " pixels, excluded\n" : " pixels\n");
        if (!area.excluded) {
            printClasses(comparison, legend.within(area));
        }
    }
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
    addColumn("Error", [&](std::size_t index) {
        return hasLowestError(comparison, index) && !isWinner(comparison, index)
                   ? "tie"
                   : standingOf(comparison, index);
    });
    for (const Measure& measure : measures()) {
        if (measure.appliesTo(comparison)) {
            addColumn(measure.title,
                      [&](std::size_t index) { return textOf(measure, comparison.contenders[index]); });
        }
    }
    printTable(rows);
    std::cout << '\n' << verdictOf(comparison) << '\n';
    if (isTie(comparison)) {
        std::cout << "To tell them apart, try a larger -k, --set polish=off, or \"study\", which runs many "
                     "seeds.\n";
    }
}

} // namespace

std::vector<std::shared_ptr<const Run>>
raceWithProgress(const Input& input, const std::vector<Settings>& lineup,
                 std::span<const std::shared_ptr<const SearchResult>> earlierSearches)
{
    ProgressLine line;
    RaceControl control{
        .onProgress = [&](std::size_t /*index*/, const Progress& progress) { line.show(progress.fraction); }};
    for (const Settings& settings : lineup) {
        control.earlier.push_back({searchAmong(earlierSearches, settings)});
    }
    return race(input, lineup, control);
}

void printResults(Comparison comparison, bool asJson, const QJsonObject& timing)
{
    const bool several = comparison.contenders.size() > 1;
    for (Contender& contender : comparison.contenders) {
        addOptimum(contender, *comparison.input);
        if (asJson || several) {
            addFidelity(contender, *comparison.input);
        }
    }
    QJsonArray runs;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        const Contender& contender = comparison.contenders[index];
        const std::string notice = comparison.noticeOf(index);
        printNotice(several && !notice.empty() ? contender.title + ": " + notice : notice);
        if (asJson) {
            runs.append(toJson(comparison, index));
        }
    }
    if (asJson) {
        QJsonObject json = several ? QJsonObject{{"runs", runs}, {"verdict", verdictOf(comparison).c_str()}}
                                   : runs[0].toObject();
        json["timing_ms"] = timing;
        std::cout << toText(json);
        return;
    }
    several ? printComparison(comparison) : printRun(comparison);
    if (const std::string thresholds = thresholdsInWords(comparison); !thresholds.empty()) {
        std::cout << '\n' << thresholds << '\n';
    }
}

} // namespace swarmseg::cli

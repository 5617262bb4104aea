#include "core/workflows/study/study_case.h"

#include "core/engine/base/numbers.h"
#include "core/formats/files/file_names.h"
#include "core/formats/tables/table_reader.h"
#include "core/workflows/comparison/naming.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <ranges>
#include <string>

namespace swarmseg {
namespace {

const Measure* chooseMeasure(const Study& study, const StudyCase& item)
{
    std::vector<std::string> wishes{"mse"};
    if (item.kVaries) { // The error always falls as k rises, so it says nothing then.
        const auto index = item.entrants.front().settings.needs().index;
        const bool sameIndex = std::ranges::all_of(
            item.entrants, [&](const Entrant& each) { return each.settings.needs().index == index; });
        wishes = {sameIndex ? "index_cost" : "", "calinski_harabasz"};
    }
    if (std::ranges::none_of(item.entrants,
                             [](const Entrant& each) { return each.settings.needs().optimises; })) {
        wishes.insert(wishes.begin(), "f_measure");
    }
    wishes.insert(wishes.begin(), study.measure.value_or(""));
    for (const std::string& key : wishes) {
        const auto measure = std::ranges::find(measures(), key, &Measure::key);
        if (std::ranges::all_of(item.entrants,
                                [&](const Entrant& each) { return each.sample(key).has_value(); }) &&
            (!item.kVaries || measure->scope != Measure::Scope::SameProblem)) {
            return &*measure;
        }
    }
    return nullptr;
}

std::string titleOfCase(const Study& study, std::size_t index, const StudyCase& item)
{
    const auto& input = study.inputs[index / study.ks.size()];
    const bool unique = std::ranges::count(study.inputs, input.filename(),
                                           [](const auto& each) { return each.filename(); }) == 1;
    std::string k = study.ks[index % study.ks.size()];
    if (const auto found = item.entrants.front().sample("k"); found && k == Study::knownK) {
        k = toText(found->quantile(1));
    }
    return escapedText((unique ? input.filename() : input).native()) + ", k = " + k;
}

Color colorOfEntrant(const Study& study, std::size_t entrant)
{
    if (entrant >= study.entrants.size()) {
        const std::size_t outsider = entrant - study.entrants.size();
        return outsider == 0 ? Color{220, 30, 70}
                             : distinctColor(static_cast<int>(algorithms().size() + outsider));
    }
    return study.kind == Study::Kind::Comparison ? colorOf(study.entrants[entrant])
                                                 : distinctColor(static_cast<int>(entrant));
}

/// None if its search never reached `cost`.
std::optional<double> evaluationsOf(const RunRecord& run, double cost)
{
    const auto reached =
        std::ranges::find_if(run.trace, [&](const auto& point) { return point.second <= cost; });
    return reached != run.trace.end() ? std::optional(reached->first) : std::nullopt;
}

} // namespace

std::optional<Sample> Entrant::sample(const std::string& key) const
{
    std::vector<double> values;
    for (const RunRecord* run : runs) {
        if (!run->values.contains(key)) {
            return std::nullopt;
        }
        values.push_back(run->values.at(key));
    }
    return Sample(std::move(values));
}

std::vector<double> Entrant::evaluationsTo(double cost) const
{
    std::vector<double> needed;
    for (const RunRecord* run : runs) {
        if (const auto evaluations = evaluationsOf(*run, cost)) {
            needed.push_back(*evaluations);
        }
    }
    return needed;
}

std::optional<double> Entrant::expectedEvaluationsTo(double cost) const
{
    double spent = 0;
    int successes = 0;
    for (const RunRecord* run : runs) {
        if (const auto needed = evaluationsOf(*run, cost)) {
            spent += *needed;
            ++successes;
        } else if (run->values.contains("evaluations")) {
            spent += run->values.at("evaluations");
        }
    }
    return successes > 0 ? std::optional(spent / successes) : std::nullopt;
}

Sample Entrant::costsAt(double evaluations) const
{
    std::vector<double> costs(runs.size());
    std::ranges::transform(runs, costs.begin(), [&](const RunRecord* run) {
        const auto later =
            std::ranges::upper_bound(run->trace, evaluations, {}, &std::pair<double, double>::first);
        return later == run->trace.begin() ? std::numeric_limits<double>::infinity()
                                           : std::prev(later)->second;
    });
    return Sample(std::move(costs));
}

Sample StudyCase::losses(const Entrant& entrant) const
{
    const double sign = measure->better == Measure::Better::Higher ? -1 : 1;
    const auto lossOf = [&](const RunRecord* run) { return sign * run->values.at(measure->key); };
    double least = std::numeric_limits<double>::infinity();
    for (const Entrant& each : entrants) {
        least = std::min(least, lossOf(std::ranges::min(each.runs, {}, lossOf)));
    }
    const double tie = isPhoto && measure->scope != Measure::Scope::Any ? photoTie * std::abs(least) : 0;
    std::vector<double> values(entrant.runs.size());
    std::ranges::transform(entrant.runs, values.begin(), [&](const RunRecord* run) {
        return toNumber(rounded(lossOf(run) - least < tie ? least : lossOf(run), 9)).value_or(0);
    });
    return Sample(std::move(values));
}

std::size_t StudyCase::medianRunOf(const Entrant& entrant) const
{
    std::vector order(std::from_range, std::views::iota(0UZ, entrant.runs.size()));
    if (measure != nullptr) {
        const double sign = measure->better == Measure::Better::Higher ? -1 : 1;
        std::ranges::stable_sort(
            order, {}, [&](std::size_t run) { return sign * entrant.runs[run]->values.at(measure->key); });
    }
    return order[(order.size() - 1) / 2];
}

bool StudyCase::hasMainCost(const Entrant& entrant) const
{
    const auto costOf = [](const Entrant& each) { return each.settings.needs().index; };
    const auto main = std::ranges::find_if(
        entrants, [&](const Entrant& each) { return costOf(each).has_value() == kVaries; });
    return costOf(entrant) == costOf(main != entrants.end() ? *main : entrants.front());
}

std::optional<double> StudyCase::target(const Entrant& entrant, const Study& study) const
{
    return lowestCost(entrant).transform(
        [&](double lowest) { return study.targetCost.value_or(lowest * (1 + study.targetPercent / 100)); });
}

std::optional<double> StudyCase::lowestCost(const Entrant& entrant) const
{
    const auto costName = entrant.settings.needs().index;
    double lowest = std::numeric_limits<double>::infinity();
    for (const Entrant& rival : entrants) {
        if (rival.settings.needs().index == costName) {
            lowest = std::min(lowest, rival.costsAt(std::numeric_limits<double>::max()).quantile(0));
        }
    }
    if (std::isinf(lowest) || (kVaries && !costName)) {
        return std::nullopt;
    }
    return lowest;
}

std::vector<StudyCase> casesOf(const Study& study, const StudyResults& results)
{
    const std::vector<std::string> titles = study.titles();
    std::map<std::size_t, std::map<std::size_t, std::vector<std::size_t>>> runs;
    for (const std::size_t run : results.records | std::views::keys) {
        runs[study.caseOf(run)][study.entrantOf(run)].push_back(run);
    }
    std::vector<StudyCase> cases;
    for (const auto& [index, byEntrant] : runs) {
        StudyCase& item = cases.emplace_back();
        item.index = index;
        for (const auto& [entrant, numbers] : byEntrant) {
            const auto recordOf = [&](std::size_t run) { return &results.records.at(run); };
            item.entrants.push_back({study.searchOf(entrant),
                                     titles[entrant],
                                     colorOfEntrant(study, entrant),
                                     {std::from_range, numbers | std::views::transform(recordOf)},
                                     numbers,
                                     entrant >= study.entrants.size()});
        }
        const std::string& k = study.ks[index % study.ks.size()];
        const std::string& hash = item.entrants.front().runs.front()->inputHash;
        item.input = hash.empty() ? std::to_string(index / study.ks.size()) : hash.substr(0, hash.find(' '));
        item.kVaries = k != Study::knownK && !toNumber(k);
        item.isPhoto = !isTableName(study.inputs[index / study.ks.size()]);
        item.measure = chooseMeasure(study, item);
        item.title = titleOfCase(study, index, item);
    }
    return cases;
}

} // namespace swarmseg

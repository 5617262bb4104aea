#include "core/workflows/study/report_methods.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/setting_list.h"

#include <format>
#include <set>

namespace swarmseg {
namespace {

std::string parametersAsUsed(const Clusters& settings)
{
    const Arguments arguments = settings.arguments();
    const std::string pins = settings.pins.empty() ? "" : "pinned " + listed(settings.pins, toHex) + ", ";
    return pins + join(algorithmNamed(settings.algorithm).parameters, ", ", [&](const Parameter& parameter) {
               const bool isLifted =
                   parameter.liftedByBudget && arguments.real(parameter) == parameter.highest;
               return parameter.name + (isLifted ? " until the budget is spent"
                                                 : "=" + parameter.format(arguments.real(parameter)));
           });
}

} // namespace

std::vector<std::string> setupOf(const Study& study, const StudyResults& results)
{
    const Clusters& first = study.entrants.front();
    const std::string target = study.targetCost ? "a cost of " + toText(*study.targetCost)
                                                : "within " + toText(study.targetPercent) +
                                                      "% of the lowest cost that any run's search reached";
    const FeatureSpace& features = first.features;
    const std::string weight =
        features.positionWeight || !features.isColor() ? toText(features.weight()) : "auto";
    const std::string space =
        features.isColor() ? parameterNamed("color-space").captions[static_cast<int>(features.colorSpace)]
                           : parameterNamed("features").format(std::to_underlying(features.kind));
    return {
        std::format("{} of {} runs: seeds {} to {}, each with a budget of {} evaluations. Photos use {} "
                    "with position weight {}; tables are {}.",
                    results.records.size(), study.runCount() + study.outsideRunCount(), first.seed,
                    first.seed + study.runs - 1, first.budget.value_or(0), space,
                    features.rawPosition ? "raw" : weight,
                    study.table.standardize ? "standardised" : "not standardised"),
        "An evaluation is one pass of a set of centres over a weighted summary of the input, which all "
        "entrants share. The polish is K-means on a finer sample after the search, and is not counted. "
        "Measures are over every pixel or row, and scores against several truths of one photo are averaged. "
        "This is SwarmSeg " SWARMSEG_VERSION ".",
        "A run succeeds if its search, before the polish, gets to " + target +
            ". Evals to target is the expected running time (ERT): the evaluations of all runs, failed "
            "ones included, for each success. Times are "
            "on one core. An entrant that minimises another kind of cost than the rest has no successes in "
            "the tables. Pairs are compared by two-sided Mann-Whitney tests. A difference is called clear if "
            "p < 0.05 after Holm's correction; A is the chance that a run of the first beats a run of "
            "the second."};
}

std::vector<MethodNote> methodNotesOf(const Study& study)
{
    const std::vector<std::string> titles = study.titles();
    std::vector<MethodNote> notes;
    std::set<std::string> cited;
    for (const Clusters& entrant : study.entrants) {
        const bool isFirst = cited.insert(entrant.algorithm).second;
        notes.push_back({titles[notes.size()], parametersAsUsed(entrant),
                         isFirst ? algorithmNamed(entrant.algorithm).source : Source()});
    }
    for (const Outsider& outsider : study.outsiders) {
        const Parameter polish = polishParameter();
        notes.push_back(
            {outsider.name,
             joinSentences({"polish=" + polish.format(study.searchOf(notes.size()).arguments().real(polish)) +
                                ". It ran as a program of its own, and SwarmSeg counted its evaluations. Its "
                                "times include the exchange.",
                            outsider.description}),
             {}});
    }
    return notes;
}

} // namespace swarmseg

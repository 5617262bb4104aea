#include "core/workflows/study/study.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/setting_list.h"
#include "core/workflows/comparison/measures.h"

#include "core/workflows/comparison/naming.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace swarmseg {
namespace {

const Algorithm& onlyAlgorithm(const Study& study)
{
    if (study.entrants.size() != 1) {
        throw InvalidSetting("Parameters are varied for one algorithm at a time.");
    }
    return algorithmNamed(study.entrants.front().algorithm);
}

std::vector<double> evenlySpaced(const Parameter& parameter)
{
    constexpr int intervals = 8;
    std::vector<double> values;
    for (int step = 0; step <= intervals; ++step) {
        const double value = std::lerp(parameter.lowProbe(), parameter.highProbe(), 1.0 * step / intervals);
        values.push_back(parameter.kind == Parameter::Kind::Real ? std::round(value * 1e6) / 1e6
                                                                 : std::round(value));
    }
    return values;
}

} // namespace

const Parameter& runsParameter()
{
    static const auto parameter = Parameter::integer(
        "runs", "Runs", 30, 1, 10'000, "Runs of each algorithm on each input, with one seed after another.");
    return parameter;
}

std::size_t Study::caseOf(std::size_t run) const
{
    return run < runCount() ? run / runs / entrants.size() : run / runs % caseCount();
}

std::size_t Study::entrantOf(std::size_t run) const
{
    return run < runCount() ? run / runs % entrants.size() : run / runs / caseCount();
}

Clusters Study::searchOf(std::size_t entrant) const
{
    if (entrant < entrants.size()) {
        return entrants[entrant];
    }
    const bool polished = std::ranges::any_of(
        entrants, [](const Clusters& each) { return each.arguments().isOn(polishParameter()); });
    Clusters search = entrants.front();
    search.algorithm = Clusters().algorithm;
    search.parameters = {{polishParameter().name, polished ? 1 : 0}};
    return search;
}

std::vector<std::string> Study::titles() const
{
    std::vector<std::string> all = titlesOf(entrants);
    all.append_range(outsiders | std::views::transform(&Outsider::name));
    return all;
}

std::vector<std::filesystem::path> Study::truthsOf(std::size_t input) const
{
    return truths.contains(input) ? truths.at(input) : std::vector<std::filesystem::path>();
}

std::vector<std::filesystem::path> Study::files() const
{
    std::vector<std::filesystem::path> all = inputs;
    all.append_range(truths | std::views::values | std::views::join);
    return all;
}

Clusters Study::settingsOf(std::size_t run, const std::optional<ClassMap>& knownClasses) const
{
    Clusters settings = searchOf(entrantOf(run));
    const std::string& k = ks[caseOf(run) % ks.size()];

    settings.setK(k != knownK
                      ? k
                      : std::to_string(knownClasses ? std::min(knownClasses->classCount(), maxClusters)
                                                    : Clusters().k));
    settings.seed = seedOf(run);
    return settings;
}

Study Study::completed() const
{
    runsParameter().check(runs);
    if (runCount() == 0 || runCount() + outsideRunCount() > maxRuns) {
        throw InvalidSetting("A study needs an input, an algorithm and a k, and has at most " +
                             std::to_string(maxRuns) + " runs.");
    }
    if (measure && std::ranges::none_of(measures(), [&](const Measure& each) {
            return each.key == *measure && each.better != Measure::Better::Neither;
        })) {
        throw InvalidSetting("There is no measure " + inQuotes(*measure) +
                             " to rank by. Try mse, f_measure or time_ms.");
    }
    if (kind != Kind::Comparison && !outsiders.empty()) {
        throw InvalidSetting(
            "Your own optimizer can enter a comparison, but not a sweep or a sensitivity study.");
    }
    if (kind == Kind::Sweep && varied.size() != 1) {
        throw InvalidSetting("A sweep varies one parameter.");
    }
    for (const Clusters& entrant : entrants) {
        std::ranges::for_each(
            varied, [&](const std::string& name) { algorithmNamed(entrant.algorithm).parameter(name); });
    }
    Study study = *this;
    for (std::filesystem::path& input : study.inputs) {
        input = std::filesystem::absolute(input.empty() ? "." : input).lexically_normal();
    }
    for (std::filesystem::path& truth : study.truths | std::views::values | std::views::join) {
        truth = std::filesystem::absolute(truth.empty() ? "." : truth).lexically_normal();
    }
    // The methods that find k make far smaller steps, and need their usual ten times as many.
    const bool findsK = std::ranges::any_of(
        entrants, [](const Clusters& each) { return algorithmNamed(each.algorithm).findsK; });
    const std::int64_t budget = entrants.front().budget.value_or(
        static_cast<std::int64_t>(parameterNamed("budget").defaultValue) * (findsK ? 10 : 1));
    for (Clusters& entrant : study.entrants) {
        entrant.budget = budget;
        parameterNamed("seed").check(1.0 * entrant.seed + runs - 1);
        for (const std::string& k : ks) {
            entrant.setK(k == knownK ? "1" : k);
            entrant.arguments();
        }
        entrant.setK(Clusters().kText());
    }
    return study;
}

void Study::varyEach(std::vector<std::string> parameters)
{
    const Algorithm& algorithm = onlyAlgorithm(*this);
    if (parameters.empty()) {
        std::ranges::transform(algorithm.parameters, std::back_inserter(parameters), &Parameter::name);
        std::erase(parameters, presetParameter().name);
    }
    const Clusters base = entrants.front();
    const Arguments usual = algorithm.argumentsFrom(base.parameters, true);
    for (const std::string& name : parameters) {
        const Parameter& parameter = algorithm.parameter(name);
        for (const double value : {parameter.lowProbe(), parameter.highProbe()}) {
            if (value != usual.real(parameter)) {
                entrants.emplace_back(base).parameters[name] = value;
            }
        }
    }
    kind = Kind::Sensitivity;
    varied = std::move(parameters);
}

void Study::sweep(const std::string& request)
{
    const std::string parameter = request.substr(0, request.find('='));
    const Parameter& swept = onlyAlgorithm(*this).parameter(parameter);
    std::vector<double> values;
    std::ranges::transform(splitList(request.substr(std::min(request.size(), parameter.size() + 1))),
                           std::back_inserter(values),
                           [&](const std::string& text) { return swept.parse(text); });
    values = values.empty() ? evenlySpaced(swept) : values;
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    entrants.resize(values.size(), Clusters(entrants.front()));
    for (std::size_t index = 0; index < values.size(); ++index) {
        entrants[index].parameters[parameter] = values[index];
    }
    kind = Kind::Sweep;
    varied = {parameter};
}

} // namespace swarmseg

#include "core/comparison/comparison.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/comparison/naming.h"
#include "core/metrics/overlap.h"

#include <numeric>

namespace swarmseg {
namespace {

std::vector<ClassId> matchOnSample(const ClassMap& classes, const ClassMap& reference)
{
    constexpr double samples = 16'000;
    const double pixels = static_cast<double>(classes.width()) * classes.height();
    return matchClasses(overlapOf(classes, reference, static_cast<int>(std::sqrt(pixels / samples)) + 1));
}

std::string percent(double share)
{
    return rounded(100 * share, 2) + "%";
}

} // namespace

std::optional<Scores> scoresOf(const Run& run, const Dataset& data)
{
    const auto truth = data.truth();
    if (!truth) {
        return std::nullopt;
    }
    const Overlap overlap = overlapOf(run.segmentation.labels, *truth);
    return Scores{accuracy(overlap), fMeasure(overlap), adjustedRand(overlap)};
}

Contender Contender::of(const std::shared_ptr<const Run>& run, const Dataset& data, const ClassEdits& edits)
{
    const Legend legend = edits.legendOf(*run);
    const ClassMap clusters = data.classMap(run->segmentation);
    return {.settings = run->settings,
            .run = run,
            .classes = edits.empty() ? clusters : legend.applyTo(clusters),
            .scores = scoresOf(*run, data),
            .legend = legend};
}

bool sameProblem(const Run& first, const Run& second)
{
    return first.segmentation.k() == second.segmentation.k() &&
           first.settings.features == second.settings.features &&
           first.settings.cleanup == second.settings.cleanup && !first.hierarchy && !second.hierarchy;
}

Comparison Comparison::of(std::shared_ptr<const Dataset> data,
                          const std::vector<std::shared_ptr<const Run>>& runs)
{
    Comparison comparison{std::move(data)};
    comparison.enter(runs);
    return comparison;
}

void Comparison::enter(const std::vector<std::shared_ptr<const Run>>& runs)
{
    for (const auto& run : runs) {
        contenders.push_back(Contender::of(run, *data, edits));
        if (sameProblem(*run, *runs.front()) &&
            run->segmentation.sse() < runs[selected]->segmentation.sse()) {
            selected = contenders.size() - 1;
        }
    }
    update();
    measure();
}

bool Comparison::isFinished() const
{
    return std::ranges::all_of(contenders, [](const Contender& each) { return each.run != nullptr; });
}

void Comparison::setEdits(ClassEdits newEdits)
{
    edits = std::move(newEdits);
    for (Contender& contender : contenders) {
        if (contender.run) {
            contender = Contender::of(contender.run, *data, edits);
        }
    }
    update();
}

Recipe Comparison::recipe() const
{
    return Recipe::of(*contenders[selected].run, edits, *data->picture(), scale);
}

std::string Comparison::baseOfShares(std::size_t index) const
{
    const Legend& legend = contenders[index].legend;
    if (!data->isPhoto()) {
        return "rows";
    }
    std::vector<std::string> leftOut;
    for (std::size_t place = 0; place < legend.classes.size(); ++place) {
        if (legend.classes[place].style.leftOut) {
            leftOut.push_back(legend.nameOf(static_cast<ClassId>(place + 1)));
        }
    }
    return std::string(data->picture()->hasAlpha() ? "visible pixels" : "pixels") +
           (data->picture()->isMasked() ? " in the chosen area" : "") +
           (leftOut.empty()
                ? ""
                : ", without " + (legend.ofRegions ? "the regions of left-out colours" : listed(leftOut)));
}

void Comparison::update()
{
    std::vector<Settings> settings(contenders.size());
    std::ranges::transform(contenders, settings.begin(), &Contender::settings);
    const std::vector<std::string> titles = titlesOf(settings);
    const ClassMap* reference = nullptr;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        Contender& contender = contenders[index];
        contender.title = titles[index];
        if (contender.classes && reference != nullptr) {
            contender.matched = matchOnSample(*contender.classes, *reference);
        } else if (contender.classes) {
            reference = &*contender.classes;
            contender.matched.resize(reference->classCount() + 1);
            std::iota(contender.matched.begin(), contender.matched.end(), 0);
        }
    }
}

void Comparison::measure(const std::stop_token& cancel)
{
    for (Contender& own : contenders) {
        const Contender& other = contenders[selected];
        if (&own != &other && own.run && other.run) {
            const Overlap overlap =
                overlapOf(own.run->segmentation.labels, other.run->segmentation.labels, 1, cancel);
            own.agreement = {adjustedRand(overlap), 1 - accuracy(overlap)};
        }
        if (own.run && own.classes && !own.likeness && !truths.empty()) {
            own.likeness = likenessOf(*own.classes, truths, cancel);
        }
    }
}

std::vector<std::filesystem::path> Comparison::inputs() const
{
    std::vector<std::filesystem::path> files = truthFiles;
    files.push_back(data->file());
    return files;
}

std::vector<Color> Comparison::palette(std::size_t index, View view) const
{
    const Contender& contender = contenders[index];
    if (!contender.classes) {
        return {};
    }
    std::vector<Color> colors = contender.classes->colors();
    if (view == View::Distinct || view == View::Overlay) {
        std::ranges::transform(std::span(contender.matched).subspan(1), colors.begin(),
                               [](ClassId id) { return distinctColor(id - 1); });
    }
    return colors;
}

Scene Comparison::scene(std::size_t index, const ViewOptions& options) const
{
    const std::optional<ClassMap>& own = contenders[index].classes;
    const std::optional<ClassMap>& other = contenders[selected].classes;
    if (!own) {
        return {data->picture()};
    }
    Scene scene{data->picture(), own->recolored(palette(index, options.view)), options.view, options.opacity};
    if (options.view == View::OneClass) {
        scene.chosen = options.chosen;
    }
    if (index == selected && options.view == View::Difference) {
        scene.view = View::MeanColor; // It is what the others differ from.
    } else if (index != selected && other &&
               (options.view == View::Difference || options.view == View::OneClass)) {
        const std::vector<ClassId> asOwn = matchOnSample(*other, *own);
        scene.rival = other->regrouped(asOwn, own->colors());
        for (ClassId& id : scene.chosen) {
            id = id < asOwn.size() ? asOwn[id] : std::numeric_limits<ClassId>::max();
        }
    }
    return scene;
}

std::optional<double> Comparison::excess(std::size_t index) const
{
    const auto& own = contenders[index].run;
    std::optional<double> lowest;
    for (const Contender& rival : contenders) {
        if (own && rival.run && &rival != &contenders[index] && sameProblem(*own, *rival.run)) {
            lowest = std::min(lowest.value_or(own->segmentation.sse()), rival.run->segmentation.sse());
        }
    }
    if (!lowest) {
        return std::nullopt;
    }
    return own->segmentation.sse() == *lowest ? 0 : own->segmentation.sse() / *lowest - 1;
}

bool Comparison::isWinner(std::size_t index) const
{
    const double tie = data->isPhoto() ? photoTie : 1e-9;
    return excess(index).value_or(tie) < tie;
}

std::string Comparison::standing(std::size_t index) const
{
    const auto above = excess(index);
    if (!above) {
        return {};
    }
    return isWinner(index) ? "best" : "+" + percent(*above);
}

std::string Comparison::verdict() const
{
    if (contenders.size() < 2 || !isFinished()) {
        return {};
    }
    const std::string onTruth = verdictOnTruth();
    if (contenders[selected].run->hierarchy) {
        return onTruth.empty() ? "Regions are not ranked by error. Score them against a truth to rank them."
                               : onTruth;
    }
    return onTruth.empty() ? verdictOnError() : verdictOnError() + " " + onTruth;
}

std::string Comparison::verdictOnTruth() const
{
    const auto covering = [](const Contender& each) { return each.likeness ? each.likeness->covering : 0; };
    const auto [worst, best] = std::ranges::minmax_element(contenders, {}, covering);
    if (!(covering(*best) > 0)) {
        return {};
    }
    const std::string figure = rounded(covering(*best), 3);
    return figure == rounded(covering(*worst), 3)
               ? "All cover the truth equally well, at " + figure + "."
               : best->title + " covers the truth best, at " + figure + ", and " + worst->title +
                     " least, at " + rounded(covering(*worst), 3) + ".";
}

std::string Comparison::verdictOnError() const
{
    std::vector<const Contender*> winners;
    std::vector<std::pair<double, std::string>> behind;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        const auto above = excess(index);
        if (above && sameProblem(*contenders[index].run, *contenders[selected].run)) {
            if (isWinner(index)) {
                winners.push_back(&contenders[index]);
            } else {
                behind.emplace_back(*above, contenders[index].title);
            }
        }
    }
    if (winners.empty()) {
        return contenders[selected].title +
               " differs from the other runs in k, features or clean-up, so its error cannot be ranked.";
    }
    std::string text = winners.front()->title + " has the lowest error.";
    if (winners.size() > 1) {
        const auto* quickest =
            std::ranges::min(winners, {}, [](const Contender* each) { return each->run->ownMilliseconds(); });
        const std::string who = winners.size() > 3 ? std::to_string(winners.size()) + " runs"
                                                   : listed(winners, &Contender::title);
        text = who + " tie for the lowest error; " + quickest->title + " took the least time.";
    }
    if (winners.size() + behind.size() < contenders.size()) {
        text = "Among the runs like the selected one (k = " +
               std::to_string(contenders[selected].run->segmentation.k()) + "): " + text;
    }
    std::ranges::sort(behind);
    if (!behind.empty()) {
        text += " " + behind.front().second + " is " + percent(behind.front().first) + " higher";
        text += behind.size() > 1 ? ", and " + behind.back().second + " " + percent(behind.back().first) + "."
                                  : ".";
    }
    return text;
}

} // namespace swarmseg

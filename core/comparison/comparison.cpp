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

} // namespace swarmseg

// How the runs of a comparison are shown: their colours and their scenes.
#include "core/engine/classes/contrasting_colors.h"
#include "core/engine/metrics/overlap.h"
#include "core/workflows/comparison/comparison.h"

#include <algorithm>
#include <limits>

namespace swarmseg {

std::vector<Color> Comparison::palette(std::size_t index, View view) const
{
    const Contender& contender = contenders[index];
    if (!contender.classes) {
        return {};
    }
    std::vector<Color> colors = contender.classes->colors();
    if (view != View::Distinct && view != View::Overlay && view != View::Doubt && input->isPhoto()) {
        return colors;
    }
    // The colour that is most like an object's own would hardly show on it, and taught classes must keep
    // theirs from stroke to stroke.
    if (!hasCentres()) {
        for (const ShownClass& shown : contender.legend.classes) {
            colors[shown.id - 1] = shown.style.color.value_or(distinctColor(shown.id - 1));
        }
        return colors;
    }
    // The first run chooses, and like classes of the others follow. The rows of a table have no colour to go
    // by.
    const Contender& first =
        *std::ranges::find_if(contenders, [](const Contender& each) { return each.classes.has_value(); });
    const std::vector<Color> chosen =
        input->isPhoto() ? contrastingColors(first.legend) : std::vector<Color>();
    std::ranges::transform(std::span(contender.matched).subspan(1), colors.begin(), [&](ClassId id) {
        return id <= chosen.size() ? chosen[id - 1]
                                   : distinctColor(chosen.empty() ? id - 1 : namedDistinctColors + id);
    });
    return colors;
}

Scene Comparison::withObjects(Scene scene, const Count& counted)
{
    if (!counted.task.labels) {
        scene = {scene.photo};
    }
    scene.objects.counted = counted.objects;
    return scene;
}

Scene Comparison::finishedScene(const ViewOptions& options, const std::stop_token& cancel) const
{
    Scene finished = contenders.empty() ? Scene{picture()} : scene(selected, options);
    if (isOfObjects() && options.view == View::OneClass) {
        finished.matte = contenders[selected].run->objects()->matteOf(finished.selected, cancel);
    }
    return countPlan ? withObjects(finished, *count(cancel)) : finished;
}

Scene Comparison::scene(std::size_t index, const ViewOptions& options) const
{
    const std::optional<ClassMap>& own = contenders[index].classes;
    const std::optional<ClassMap>& other = contenders[selected].classes;
    if (!own) {
        return {picture()};
    }
    Scene scene{picture(), own->recolored(palette(index, options.view)), options.view, options.opacity};
    if (contenders[index].run) {
        scene.confidence = contenders[index].run->findings->confidence();
    }
    // Until something is taught, the other views would be empty.
    const bool isBlank = contenders[index].settings.isTaught() && contenders[index].run && !scene.confidence;
    if (isBlank || (options.view == View::Doubt && !scene.confidence)) {
        scene.view = View::Overlay;
        return scene;
    }
    if (options.view == View::OneClass) {
        const Legend& legend = contenders[selected].legend;
        scene.selected = legend.selected.empty() && !legend.classes.empty()
                             ? std::vector{legend.classes.front().id}
                             : legend.selected;
    }
    scene.backdrop = isOfObjects() && options.view == View::OneClass ? options.backdrop : std::nullopt;
    if (index == selected && options.view == View::Difference) {
        scene.view = View::MeanColor; // The selected run is the reference.
    } else if (index != selected && other &&
               (options.view == View::Difference || options.view == View::OneClass)) {
        const std::vector<ClassId> asOwn = matchOnSample(*other, *own);
        scene.rival = other->regrouped(asOwn, own->colors());
        for (ClassId& id : scene.selected) {
            id = id < asOwn.size() ? asOwn[id] : std::numeric_limits<ClassId>::max();
        }
    }
    return scene;
}

} // namespace swarmseg

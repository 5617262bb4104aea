#include "core/engine/classes/recipe.h"

#include "core/engine/classes/examples.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <variant>

namespace swarmseg {
namespace {

/// A class starts with the colours that it was made of. A region that they would give to another class
/// becomes an example too, unless it is a small part of its class or looks just like the other. A pale hole
/// in a lesion would otherwise claim the backdrop of every other photo.
void takeExamples(std::vector<RecipeClass>& classes, const Partition& partition, const Legend& legend,
                  const Classes& edits)
{
    constexpr double minimumShare = 0.1;
    constexpr int maxSquaredRatio = 4; // At most twice as far from its own class as from another.
    Examples examples;
    for (std::size_t index = 0; index < classes.size(); ++index) {
        const ShownClass& shown = legend.classes[index];
        classes[index].examples =
            shown.lasting ? edits.lasting.at(shown.id).examples : std::vector{shown.color};
        examples.add(shown.id, classes[index].examples);
    }
    for (std::size_t index = 0; index < classes.size(); ++index) {
        const ShownClass& shown = legend.classes[index];
        std::map<int, std::int64_t> sizeInRegion;
        for (const int unit : shown.lasting ? shown.units : std::vector<int>()) {
            sizeInRegion[partition.units[unit].part] += partition.units[unit].size;
        }
        for (const auto& [part, size] : sizeInRegion) {
            const Part& region = partition.parts[part];
            if (2 * size <= region.size ||
                static_cast<double>(size) < minimumShare * static_cast<double>(shown.size)) {
                continue;
            }
            const Examples::Match nearest = examples.nearestTo(region.color);
            const Examples::Match own = examples.nearestTo(region.color, shown.id);
            if (nearest.id != shown.id && own.squaredDistance <= maxSquaredRatio * nearest.squaredDistance) {
                examples.add(shown.id, {&region.color, 1});
                classes[index].examples.push_back(region.color);
            }
        }
    }
}

/// Its examples, and the colours of its centres if there are any.
std::vector<Color> colorsIn(const RecipeClass& each, const FixedCentres* fixed)
{
    std::vector<Color> colors = each.examples;
    if (fixed != nullptr) {
        std::ranges::transform(each.centres, std::back_inserter(colors),
                               [&](int centre) { return fixed->centres[centre].color; });
    }
    return colors;
}

} // namespace

Recipe Recipe::of(const Run& run, const Legend& legend, const Classes& edits)
{
    Recipe recipe{.settings = {run.findings->frozen(), run.settings.cleanup},
                  .classes = {},
                  .mse = run.partition.hasCentres() ? std::optional(run.partition.mse()) : std::nullopt};
    // Or the flags of a batch would depend on which of its photos happens to be open.
    if (const auto* fixed = run.settings.find<FixedCentres>();
        fixed != nullptr && edits.recipeMse && fixed->colorSpace == fixed->origin.features.colorSpace) {
        recipe.mse = edits.recipeMse;
    }
    for (const ShownClass& shown : legend.classes) {
        recipe.classes.push_back(
            {shown.id, shown.style, legend.ofRegions ? std::vector<int>() : shown.units});
    }
    if (legend.ofRegions) {
        takeExamples(recipe.classes, run.partition, legend, edits);
    } else {
        // The centres that the clean-up emptied are still needed, to give the same labels.
        for (int centre = run.partition.k(); centre < std::ssize(recipe.keys()); ++centre) {
            RecipeClass emptied;
            emptied.id = static_cast<ClassId>(recipe.classes.back().id + 1);
            emptied.centres = {centre};
            recipe.classes.push_back(emptied);
        }
    }
    for (std::size_t index = 0; index < legend.classes.size(); ++index) {
        if (recipe.colorOf(recipe.classes[index]) != legend.classes[index].color) {
            recipe.classes[index].style.color = legend.classes[index].color;
        }
    }
    return recipe;
}

Recipe Recipe::ofPalette(const std::vector<ClassStyle>& colors, ColorSpace space)
{
    std::vector<Color> inks;
    std::vector<RecipeClass> classes;
    for (const ClassStyle& style : colors) {
        RecipeClass& ink = classes.emplace_back();
        ink.id = static_cast<ClassId>(classes.size());
        ink.style.name = style.name;
        ink.centres = {static_cast<int>(inks.size())};
        inks.push_back(style.color.value_or(Color()));
    }
    return {{FixedCentres::ofPalette(inks, space)}, classes};
}

Recipe Recipe::ofModel(const TaughtModel& model, const std::vector<std::string>& names)
{
    Recipe recipe{{Taught{model}}, {}};
    for (int index = 0; const ClassId id : model.classes) {
        RecipeClass& taught = recipe.classes.emplace_back();
        taught.id = id;
        taught.style = {id <= names.size() ? names[id - 1] : "", distinctColor(id - 1)};
        taught.centres = {index++};
    }
    return recipe;
}

std::vector<Key> Recipe::keys() const
{
    return centres() != nullptr ? centres()->keys() : settings.find<Taught>()->keys();
}

BandUse Recipe::bandsInPlaceOf(const BandUse& current) const
{
    BandUse asShown = current;
    if (auto* mapping = std::get_if<BandMapping>(&asShown)) {
        mapping->clustersPicture = true;
    }
    return isPalette() ? asShown : bands;
}

Color Recipe::colorOf(const RecipeClass& each) const
{
    ColorMixer mixer;
    for (const Color example : colorsIn(each, centres())) {
        mixer.add(example);
    }
    return each.style.color.value_or(mixer.mean());
}

Legend Recipe::legend() const
{
    Legend result;
    for (const RecipeClass& each : classes) {
        result.classes.push_back({each.id, each.style, colorOf(each), true});
    }
    return result;
}

Classes Recipe::toClasses(const std::set<ClassId>& painted) const
{
    Classes result{.recipeMse = mse};
    const std::vector<Key> unitKeys = keys();
    for (const RecipeClass& each : classes) {
        const bool isPlain = centres() != nullptr && each.centres.size() == 1 && each.style == ClassStyle() &&
                             !painted.contains(each.id);
        const std::vector<Color> examples = colorsIn(each, centres());
        for (const int centre : each.centres) {
            result.classOfUnit[unitKeys[centre]] = isPlain ? 0 : each.id;
        }
        if (isPlain) {
            result.plainNumbers[unitKeys[each.centres.front()]] = each.id;
            result.plainExamples.push_back(examples.front());
        } else {
            result.lasting[each.id] = {each.style, colorOf(each), examples};
        }
    }
    return result;
}

Classes Recipe::toClassesOn(const PhotoData& data, const std::set<ClassId>& painted) const
{
    Classes result = toClasses(painted);
    if (centres() == nullptr || result.lasting.empty() || result.classOfUnit.empty()) {
        return result;
    }
    const Photo& photo = data.photo();
    const FixedCentres fitted = centres()->fittedTo(data);
    const std::vector<Key> unitKeys = keys();
    result.grid = ClassGrid::over(photo.width(), photo.height());
    std::ranges::transform(result.grid.sample(data.preview(fitted.origin.features, fitted.points())),
                           result.grid.points.begin(), [&](ClassId label) {
                               return label == 0 ? ClassGrid::unseen
                                                 : result.classOfUnit.at(unitKeys[label - 1]);
                           });
    return result;
}

} // namespace swarmseg

#include "core/engine/classes/recipe.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

namespace swarmseg {
namespace {

/// Each region counts for the class that has most of it.
void takeExamples(std::vector<RecipeClass>& classes, const Partition& partition, const Legend& legend,
                  const Classes& edits)
{
    std::vector<std::map<std::size_t, std::int64_t>> sizesInClasses(partition.parts.size());
    for (std::size_t index = 0; index < legend.classes.size(); ++index) {
        for (const int unit : legend.classes[index].units) {
            sizesInClasses[partition.units[unit].part][index] += partition.units[unit].size;
        }
    }
    std::set<Color> seen;
    const auto add = [&](RecipeClass& to, Color example) {
        if (seen.insert(example).second) {
            to.examples.push_back(example);
        }
    };
    for (std::size_t part = 0; part < sizesInClasses.size(); ++part) {
        if (const auto& sizes = sizesInClasses[part]; !sizes.empty()) {
            add(classes[std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })
                            ->first],
                partition.parts[part].color);
        }
    }
    // What a class was made of still tells about other photos.
    for (RecipeClass& each : classes) {
        if (const auto lasting = edits.lasting.find(each.id); lasting != edits.lasting.end()) {
            std::ranges::for_each(lasting->second.examples, [&](Color example) { add(each, example); });
        }
    }
}

} // namespace

Recipe Recipe::of(const Run& run, const Legend& legend, const Classes& edits)
{
    Recipe recipe{.settings = {run.findings->frozen(), run.settings.cleanup},
                  .classes = {},
                  .mse = run.partition.mse()};
    for (const ShownClass& shown : legend.classes) {
        recipe.classes.push_back(
            {shown.id, shown.style, legend.ofRegions ? std::vector<int>() : shown.units});
    }
    if (legend.ofRegions) {
        takeExamples(recipe.classes, run.partition, legend, edits);
    } else {
        // The centres that the clean-up emptied are still needed, to give the same labels.
        for (int centre = run.partition.k(); centre < std::ssize(recipe.centres().centres); ++centre) {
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

std::optional<int> Recipe::whiteLevelToRead() const
{
    return centres().isPalette ? whiteLevel : whiteLevel.value_or(Photo::fullWhite);
}

Color Recipe::colorOf(const RecipeClass& each) const
{
    ColorMixer mixer;
    for (const int centre : each.centres) {
        mixer.add(centres().centres[centre].color);
    }
    for (const Color example : each.examples) {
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

Classes Recipe::toClasses() const
{
    Classes result;
    const std::vector<Key> keys = centres().keys();
    for (const RecipeClass& each : classes) {
        const bool isPlain = each.centres.size() == 1 && each.style == ClassStyle();
        std::vector<Color> examples = each.examples;
        for (const int centre : each.centres) {
            result.classOfUnit[keys[centre]] = isPlain ? 0 : each.id;
            examples.push_back(centres().centres[centre].color);
        }
        if (isPlain) {
            result.plainNumbers[keys[each.centres.front()]] = each.id;
            result.plainExamples.push_back(examples.front());
        } else {
            result.lasting[each.id] = {each.style, colorOf(each), examples};
        }
    }
    return result;
}

Classes Recipe::toClassesOn(const PhotoData& data) const
{
    Classes result = toClasses();
    if (result.lasting.empty() || result.classOfUnit.empty()) {
        return result;
    }
    const Photo& photo = data.photo();
    const FixedCentres fitted = centres().fittedTo(photo);
    const std::vector<Key> keys = centres().keys();
    result.grid = ClassGrid::over(photo.width(), photo.height());
    std::ranges::transform(result.grid.sample(data.preview(fitted.origin.features, fitted.points())),
                           result.grid.points.begin(), [&](ClassId label) {
                               return label == 0 ? ClassGrid::unseen : result.classOfUnit.at(keys[label - 1]);
                           });
    return result;
}

} // namespace swarmseg

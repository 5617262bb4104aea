#include "core/formats/classes/recipe_file.h"

#include "core/formats/classes/classes_json.h"
#include "core/formats/classes/reading_json.h"
#include "core/formats/classes/settings_json.h"
#include "core/formats/files/provenance.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

/// Format 2 adds ids and regions, and format 3 bands, features other than colour and a scale by DPI.  Format
/// 4 adds taught models. A recipe is written in the first that holds it.
constexpr int newestRecipeFormat = 4;

/// Format 1 numbers the classes in the order of their first centres, and those without any last.
std::vector<RecipeClass> numberedByCentres(std::vector<RecipeClass> classes)
{
    std::erase_if(classes,
                  [](const RecipeClass& each) { return each.centres.empty() && each.style == ClassStyle(); });
    std::ranges::stable_sort(classes, {}, [](const RecipeClass& each) {
        return each.centres.empty() ? maxClusters : each.centres.front();
    });
    ClassId id = 0;
    for (RecipeClass& each : classes) {
        each.id = ++id;
    }
    return classes;
}

bool fitsFirstFormat(const Recipe& recipe)
{
    const auto identity = [](const RecipeClass& each) { return std::tie(each.id, each.centres, each.style); };
    return recipe.settings.find<RegionOptions>() == nullptr && recipe.classes.size() <= maxClusters &&
           std::ranges::equal(recipe.classes, numberedByCentres(recipe.classes), {}, identity, identity);
}

std::vector<RecipeClass> recipeClassesFrom(const QJsonArray& list, bool hasIds)
{
    requireThat(hasIds || list.size() <= maxClusters, "it has more than 255 \"classes\"");
    std::vector<RecipeClass> classes;
    for (const QJsonValue entry : list) {
        const std::string place = "class " + std::to_string(classes.size() + 1);
        classes.push_back({hasIds ? classIdFrom(entry["id"]) : ClassId(), styleFrom(entry, place),
                           listFrom(entry["centres"],
                                    [](const QJsonValue& number) { return std::max(number.toInt(), 0) - 1; }),
                           colorsFrom(entry["examples"], place)});
        std::ranges::sort(classes.back().centres);
    }
    if (!hasIds) {
        return numberedByCentres(classes);
    }
    std::ranges::sort(classes, {}, &RecipeClass::id);
    requireThat(std::ranges::adjacent_find(classes, {}, &RecipeClass::id) == classes.end(),
                "two classes have the same \"id\"");
    return classes;
}

void checkMembers(const Recipe& recipe)
{
    std::vector<int> used;
    std::size_t examples = 0;
    for (const RecipeClass& each : recipe.classes) {
        used.append_range(each.centres);
        examples += each.examples.size();
    }
    if (recipe.settings.find<RegionOptions>() != nullptr) {
        requireThat(examples > 0 && used.empty(),
                    R"(with regions, its classes need "examples" and no "centres")");
        return;
    }
    std::vector<int> all(recipe.keys().size());
    std::ranges::iota(all, 0);
    requireThat(std::ranges::is_permutation(used, all),
                "each centre must be in exactly one of the \"classes\"");
}

int formatFor(const Recipe& recipe)
{
    if (recipe.settings.isTaught()) {
        return 4;
    }
    if (std::holds_alternative<BandMapping>(recipe.bands) || std::holds_alternative<ByDpi>(recipe.scale) ||
        !recipe.centres()->origin.features.isColor()) {
        return 3;
    }
    return fitsFirstFormat(recipe) ? 1 : 2;
}

Recipe recipeFrom(const QJsonObject& object)
{
    Recipe recipe{methodFrom(object), {}};
    requireThat(recipe.centres() != nullptr || std::holds_alternative<Taught>(recipe.settings.method),
                R"(it needs 1 to 255 "centres", or a "model")");
    recipe.classes = recipeClassesFrom(object["classes"].toArray(), object["swarmseg_recipe"].toInt() > 1);
    checkMembers(recipe);
    recipe.scale = scaleFrom(object["scale"]);
    recipe.bands = bandUseFrom(object);
    recipe.mse = object["mse"].toDouble(-1) >= 0 ? std::optional(object["mse"].toDouble()) : std::nullopt;
    return recipe;
}

} // namespace

QJsonObject recipeJson(const Recipe& recipe)
{
    const int format = formatFor(recipe);
    const auto classJson = [&](const RecipeClass& each) {
        QJsonObject object = styleJson(each.style);
        if (format > 1) {
            object["id"] = each.id;
        }
        if (each.examples.empty()) {
            object["centres"] = listJson(each.centres, [](int index) { return index + 1; });
        } else {
            object["examples"] = listJson(each.examples, colorJson);
        }
        return object;
    };
    QJsonObject object = methodJson(recipe.settings);

    object["swarmseg_recipe"] = format;
    object["classes"] = listJson(recipe.classes, classJson);
    object["scale"] = scaleJson(recipe.scale);
    addBandUse(object, recipe.bands);
    object["mse"] = recipe.mse ? QJsonValue(*recipe.mse) : QJsonValue();
    return object;
}

std::string toText(const Recipe& recipe)
{
    QJsonObject object = recipeJson(recipe);
    object["id"] = textJson(recipeIdOf(recipe));
    object["written_by"] = textJson(Provenance().text());
    return toText(object);
}

std::string recipeIdOf(const Recipe& recipe)
{
    QJsonObject method = methodJson(recipe.settings);
    QJsonArray edited;
    for (const RecipeClass& each : recipe.classes) {
        if (!each.style.name.empty() || each.style.leftOut || each.centres.size() > 1) {
            edited.append(
                QJsonArray{each.id, textJson(each.style.name), each.style.leftOut, listJson(each.centres)});
        }
    }
    method["classes"] = edited;
    method.remove("palette"); // Saving a palette as a recipe changes only this.
    const QByteArray hash =
        QCryptographicHash::hash(QByteArray::fromStdString(toText(method)), QCryptographicHash::Sha1);
    // The letter keeps a spreadsheet from taking it for a number.
    return "r" + hash.toHex().first(10).toStdString();
}

Recipe readRecipe(const Path& file)
{
    Recipe recipe;
    readVersionedJson(file, "recipe", newestRecipeFormat,
                      [&](const QJsonObject& object) { recipe = recipeFrom(object); });
    return recipe;
}

} // namespace swarmseg

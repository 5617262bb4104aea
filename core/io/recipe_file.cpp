#include "core/io/recipe_file.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/io/settings_json.h"

#include <QJsonArray>
#include <numeric>

namespace swarmseg {
namespace {

constexpr int recipeVersion = 1;

void require(bool condition, const std::string& need)
{
    if (!condition) {
        throw Refusal("it is damaged: " + need);
    }
}

Color colorFrom(const QJsonValue& value, const std::string& place)
{
    const auto color = fromHex(value.toString().toStdString());
    require(color.has_value(), place + " needs a \"color\" such as #a0c040");
    return color.value_or(Color());
}

FrozenCentres centresFrom(const QJsonArray& list)
{
    require(!list.empty() && list.size() <= maxClasses, "it needs 1 to 255 \"centres\"");
    FrozenCentres frozen;
    for (const QJsonValue entry : list) {
        const std::string place = "centre " + std::to_string(frozen.centres.size() + 1);
        const QJsonArray values = entry["centre"].toArray();
        const auto usable = [](const QJsonValue& value) {
            return value.isDouble() && std::abs(value.toDouble()) < 1e9;
        };
        require(values.size() == pixelDimensions && std::ranges::all_of(values, usable),
                place + " needs five numbers");
        std::ranges::transform(values, frozen.centres.emplace_back().begin(),
                               [](const QJsonValue& value) { return static_cast<float>(value.toDouble()); });
        frozen.colors.push_back(colorFrom(entry["color"], place));
    }
    return frozen;
}

Legend legendFrom(const QJsonArray& list, std::size_t centres)
{
    require(list.size() <= maxClasses, "it has more than 255 \"classes\"");
    Legend legend;
    std::vector<int> used;
    for (const QJsonValue entry : list) {
        const std::string place = "class " + std::to_string(legend.classes.size() + 1);
        require(entry["name"].isUndefined() || entry["name"].isString(),
                place + " needs its \"name\" in quotes");
        require(entry["left_out"].isUndefined() || entry["left_out"].isBool(),
                place + " needs true or false for \"left_out\"");
        ShownClass shown{{entry["name"].toString().toStdString(), std::nullopt, entry["left_out"].toBool()}};
        if (!entry["color"].isUndefined() && !entry["color"].isNull()) {
            shown.style.color = colorFrom(entry["color"], place);
        }
        std::ranges::transform(entry["centres"].toArray(), std::back_inserter(shown.clusters),
                               [](const QJsonValue& number) { return std::max(number.toInt(), 0) - 1; });
        used.insert(used.end(), shown.clusters.begin(), shown.clusters.end());
        legend.classes.push_back(shown);
    }
    std::vector<int> all(centres);
    std::iota(all.begin(), all.end(), 0);
    require(std::ranges::is_permutation(used, all), "each centre must be in exactly one of the \"classes\"");
    return legend;
}

Recipe recipeFrom(const QJsonObject& object)
{
    require(object["settings"].isObject(), "it has no \"settings\"");
    const FrozenCentres frozen = centresFrom(object["centres"].toArray());
    Recipe recipe{settingsFromJson(object["settings"].toObject()),
                  legendFrom(object["classes"].toArray(), frozen.centres.size())};
    recipe.settings.frozen = frozen;
    if (object["scale"].isObject()) {
        recipe.scale = Scale::parse(toText(object["scale"]["pixels_per_unit"].toDouble()) + "/" +
                                    object["scale"]["unit"].toString().toStdString());
    }
    if (const QJsonValue white = object["white_level"]; !white.isUndefined() && !white.isNull()) {
        require(white.toInt() >= 1 && white.toInt() <= Photo::fullWhite,
                "\"white_level\" must be from 1 to 65535");
        recipe.whiteLevel = white.toInt();
    }
    recipe.mse = object["mse"].toDouble(-1) >= 0 ? std::optional(object["mse"].toDouble()) : std::nullopt;
    recipe.photo = object["photo"].toString().toStdString();
    recipe.renewLegend();
    return recipe;
}

} // namespace

std::string toText(const Recipe& recipe)
{
    QJsonArray centres;
    const FrozenCentres frozen = recipe.settings.frozen.value_or(FrozenCentres());
    for (std::size_t index = 0; index < frozen.centres.size(); ++index) {
        QJsonArray values;
        std::ranges::copy(frozen.centres[index], std::back_inserter(values));
        centres.append(QJsonObject{{"centre", values}, {"color", toHex(frozen.colors[index]).c_str()}});
    }
    QJsonArray classes;
    for (const ShownClass& shown : recipe.legend.classes) {
        QJsonArray numbers;
        std::ranges::transform(shown.clusters, std::back_inserter(numbers),
                               [](int index) { return index + 1; });
        classes.append(QJsonObject{
            {"name", shown.style.name.c_str()},
            {"color", shown.style.color ? QJsonValue(toHex(*shown.style.color).c_str()) : QJsonValue()},
            {"left_out", shown.style.leftOut},
            {"centres", numbers}});
    }
    const auto& scale = recipe.scale;
    return toText(QJsonObject{
        {"swarmseg_recipe", recipeVersion},
        {"settings", toJson(recipe.settings)},
        {"centres", centres},
        {"classes", classes},
        {"scale", scale
                      ? QJsonObject{{"pixels_per_unit", scale->pixelsPerUnit}, {"unit", scale->unit.c_str()}}
                      : QJsonValue()},
        {"white_level", recipe.whiteLevel ? QJsonValue(*recipe.whiteLevel) : QJsonValue()},
        {"mse", recipe.mse ? QJsonValue(*recipe.mse) : QJsonValue()},
        {"photo", recipe.photo.c_str()}});
}

Recipe readRecipe(const Path& file)
{
    Recipe recipe;
    readVersionedJson(file, "recipe", recipeVersion,
                      [&](const QJsonObject& object) { recipe = recipeFrom(object); });
    return recipe;
}

} // namespace swarmseg

#include "core/engine/classes/scale.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"

#include <algorithm>
#include <map>

namespace swarmseg {
namespace {

/// With a decimal point or a decimal comma.
std::optional<double> positiveNumber(std::string text)
{
    std::erase(text, ' ');
    const bool mayBeThousands = text.size() > 4 && text[text.size() - 4] == ',' && text.front() != '0';
    std::ranges::replace(text, ',', '.');
    const auto number = toNumber(text);
    return number && !mayBeThousands && *number >= 1e-9 && *number <= 1e12 ? number : std::nullopt;
}

std::optional<double> densityOf(const ImageFacts& facts)
{
    const std::optional<PixelDensity>& density = facts.calibration ? facts.calibration : facts.dpi;
    return density ? std::optional(density->mean()) : std::nullopt;
}

bool areAlike(double first, double second, double tolerance)
{
    return std::abs(first / second - 1) <= tolerance;
}

/// Whether the scale only says again what the density of its photo said, as with a ruler in a scanner.
bool repeatsDensity(const Scale& scale, double density, const ImageFacts& facts)
{
    constexpr double errorOfHand = 0.02;
    static const std::map<std::string, double> unitsInInch{
        {"mm", millimetresInInch}, {"cm", 2.54}, {"in", 1}, {"inch", 1}};
    if (facts.calibration) {
        return scale.unit == facts.calibration->unit && areAlike(scale.pixelsPerUnit, density, errorOfHand);
    }
    return unitsInInch.contains(scale.unit) &&
           areAlike(scale.pixelsPerUnit * unitsInInch.at(scale.unit), density, errorOfHand);
}

} // namespace

ScaleChoice parseScale(std::string_view text)
{
    if (text.empty() || text == "dpi" || text == "DPI") {
        return text.empty() ? ScaleChoice() : ByDpi();
    }
    const std::size_t slash = std::min(text.find('/'), text.size());
    const auto pixels =
        positiveNumber(std::string(text.substr(0, std::min(slash, text.find_first_of("pP")))));
    const auto unit = splitList(std::string(text.substr(std::min(slash + 1, text.size()))));
    if (!pixels || unit.size() != 1) {
        throw InvalidSetting("A scale is pixels for each unit, such as 12.5/mm, or dpi; not " +
                             inQuotes(text) + ".");
    }
    return GivenScale{{*pixels, unit.front()}};
}

std::string scaleText(const ScaleChoice& choice)
{
    if (const auto* given = std::get_if<GivenScale>(&choice)) {
        return toText(given->scale.pixelsPerUnit) + "/" + given->scale.unit;
    }
    return std::holds_alternative<ByDpi>(choice) ? "dpi" : "";
}

ScaleChoice scaleOfLine(double pixels, std::string_view length)
{
    const std::size_t end = std::min(length.find_first_not_of("0123456789., "), length.size());
    const auto units = positiveNumber(std::string(length.substr(0, end)));
    if (!units || splitList(std::string(length.substr(end))).size() != 1) {
        throw InvalidSetting("A length is a number and a unit, such as 10 mm, not " + inQuotes(length) + ".");
    }
    return parseScale(rounded(pixels / *units, 6) + "/" + std::string(length.substr(end)));
}

ScaleChoice madeOn(ScaleChoice choice, const ImageFacts& facts)
{
    if (auto* given = std::get_if<GivenScale>(&choice)) {
        given->setAt = densityOf(facts);
    }
    return choice;
}

PhotoScale scaleOf(const ScaleChoice& choice, const ImageFacts& facts)
{
    if (std::holds_alternative<OwnCalibration>(choice)) {
        return {facts.calibration ? std::optional(Scale{facts.calibration->mean(), facts.calibration->unit})
                                  : std::nullopt};
    }
    if (std::holds_alternative<ByDpi>(choice)) {
        return facts.dpi
                   ? PhotoScale{Scale{facts.dpi->mean() / millimetresInInch, "mm"}}
                   : PhotoScale{std::nullopt, "The file gives no DPI, so its areas are in pixels only."};
    }
    const auto& given = std::get<GivenScale>(choice);
    const std::optional<double> density = densityOf(facts);
    if (!given.setAt || (density && areAlike(*density, *given.setAt, 0.002))) {
        return {given.scale};
    }
    if (density && repeatsDensity(given.scale, *given.setAt, facts)) {
        return {Scale{given.scale.pixelsPerUnit * *density / *given.setAt, given.scale.unit}};
    }
    return {given.scale, "The scale was set on a photo with a resolution of " + rounded(*given.setAt, 3) +
                             " pixels to the unit of its file, but this one has " +
                             (density ? rounded(*density, 3) : "none") + ", so its areas may be wrong."};
}

} // namespace swarmseg

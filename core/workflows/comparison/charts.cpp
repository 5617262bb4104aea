#include "core/workflows/comparison/charts.h"

#include "core/engine/features/pixel_sample.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/project/photo_input.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {
namespace {

/// Costs of different kinds never share an axis.
std::vector<std::size_t> comparableCurves(const Comparison& comparison)
{
    const Contender& selected = comparison.contenders[comparison.selected];
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        const Contender& contender = comparison.contenders[index];
        // Only a finished run knows the weight of position that was chosen for it.
        const bool sameFeatures =
            contender.run && selected.run
                ? contender.features() == selected.features()
                : contender.settings.searchOrOrigin().features == selected.settings.searchOrOrigin().features;
        if (!contender.trace().empty() && std::isfinite(contender.trace().back().cost) && sameFeatures &&
            contender.indexName() == selected.indexName()) {
            indices.push_back(index);
        }
    }
    return indices;
}

/// An SSE is measured against those of the same k only; an index against all.
double bestOfRivals(const Comparison& comparison, const std::vector<std::size_t>& rivals,
                    const Contender& contender)
{
    const TracePoint& own = contender.trace().back();
    double best = own.cost;
    for (const std::size_t index : rivals) {
        const TracePoint& other = comparison.contenders[index].trace().back();
        if (other.centres.size() == own.centres.size() || contender.indexName()) {
            best = std::min(best, other.cost);
        }
    }
    return best;
}

double heightOf(double cost, double best, const ConvergenceOptions& options)
{
    const double floor = options.logarithmic ? 0.001 : 0; // A logarithmic axis has no 0.
    if (options.asExcess) {
        return std::max(floor, best > 0 ? 100 * (cost / best - 1) : 0);
    }
    return cost > 0 ? cost : floor;
}

} // namespace

ConvergenceChart convergenceChart(const Comparison& comparison, const ConvergenceOptions& options)
{
    const auto indexName = comparison.contenders[comparison.selected].indexName();
    const std::string costName = indexName.value_or(comparison.input->isPhoto() ? "MSE (estimate)" : "MSE");
    const std::vector<std::size_t> curves = comparableCurves(comparison);
    const double perCost =
        indexName || curves.empty() ? 1 : 1 / static_cast<double>(comparison.input->pointsFor({})->size());
    ConvergenceChart result{
        {"Convergence",
         {options.againstTime ? "Search time (ms)" : "Evaluations", options.logarithmic},
         {options.asExcess ? "% above best" + (indexName ? " " + *indexName : "") : "Best " + costName,
          options.logarithmic}},
        curves};
    for (const std::size_t index : result.contenders) {
        const Contender& contender = comparison.contenders[index];
        const double best = bestOfRivals(comparison, result.contenders, contender);
        Series series{Series::Kind::Steps, contender.title, colorOf(contender.settings),
                      static_cast<int>(index)};
        for (const TracePoint& point : contender.trace()) {
            series.x.push_back(options.againstTime ? point.milliseconds
                                                   : static_cast<double>(point.evaluations));
            series.y.push_back(heightOf(point.cost * perCost, best * perCost, options));
        }
        result.chart.series.push_back(std::move(series));
    }
    return result;
}

Chart distanceChart(const Comparison& comparison)
{
    Chart chart{"Distances", {""}, {"Mean distance: to the own centre, and between centres"}};
    Series intra{Series::Kind::Bars, "Intra", neutralGrey, 0};
    Series inter{Series::Kind::Bars, "Inter", neutralGrey, 1};
    for (const Contender& contender : comparison.contenders) {
        if (contender.run) {
            const auto add = [&](Series& series, double value) {
                series.x.push_back(static_cast<double>(chart.x.categories.size()));
                series.y.push_back(value);
                series.colors.push_back(colorOf(contender.settings));
            };
            add(intra, contender.run->partition.intra());
            if (const auto between = contender.run->partition.inter()) {
                add(inter, *between);
            }
            chart.x.categories.push_back(contender.title);
        }
    }
    chart.series = {intra, inter};
    return chart;
}

std::array<std::string, 3> axisNames(const Comparison& comparison)
{
    const MappedBands* mapped =
        comparison.input->isPhoto() ? comparison.input->asPhoto()->photo().bands() : nullptr;
    const FeatureSpace features = comparison.contenders[comparison.selected].features();
    if (features.isColor() && mapped != nullptr && !mapped->isColor()) {
        std::array<std::string, 3> names{"", "", "Nothing"};
        const std::span clustered(mapped->mapping.clustered);
        std::ranges::transform(clustered.first(std::min(names.size(), clustered.size())), names.begin(),
                               [&](int band) { return mapped->mapping.names[band]; });
        return names;
    }
    return features.colorSpace == ColorSpace::Rgb || !features.isColor()
               ? std::array<std::string, 3>{"Red", "Green", "Blue"}
               : std::array<std::string, 3>{"L", "a", "b"};
}

Chart colorChart(const Comparison& comparison, int across, int up)
{
    if (!comparison.input->isPhoto()) {
        return {};
    }
    const Contender& contender = comparison.contenders[comparison.selected];
    const Photo& photo = comparison.input->asPhoto()->photo();
    const auto add = [&](Series& series, const auto& coordinates, Color color) {
        series.x.push_back(coordinates[across]);
        series.y.push_back(coordinates[up]);
        series.colors.push_back(color);
    };
    // Other features have too few or too many axes to plot, so their clusters stand at their mean colours.
    const bool isColor = contender.features().isColor();
    const PixelFeatures features =
        isColor ? contender.features().colorFeaturesOf(photo) : PixelFeatures(ColorSpace::Rgb);
    const std::vector<PixelPlace> places = samplePlaces(photo, 2000);
    const std::vector<Color> sample = colorsAt(photo, places);
    const std::vector<float> points = features.describe(isColor ? photo : photo.withBands(nullptr), places);
    Series pixels{Series::Kind::Dots};
    for (std::size_t i = 0; i < sample.size(); ++i) {
        add(pixels, &points[features.dimensions() * i + Placing::axes], sample[i]);
    }
    Series centres{Series::Kind::Markers};
    if (contender.run) {
        for (const Part& cluster : contender.run->partition.parts) {
            isColor ? add(centres, &cluster.centre[Placing::axes], cluster.color)
                    : add(centres, cluster.color, cluster.color);
        }
    }
    return {(isColor ? "Pixels, and the centres of " : "Pixels, and the mean colours of ") + contender.title,
            {axisNames(comparison)[across]},
            {axisNames(comparison)[up]},
            {pixels, centres}};
}

Chart sweepChart(const KChoice& choice, const std::string& label, double KChoice::Candidate::* value)
{
    Series curve{Series::Kind::Line, {}, distinctColor(0)};
    Series suggestion{Series::Kind::Markers};
    for (const KChoice::Candidate& candidate : choice.candidates) {
        if (std::isfinite(candidate.*value)) {
            curve.x.push_back(candidate.k);
            curve.y.push_back(candidate.*value);
            if (candidate.k == choice.suggested) {
                suggestion = {.kind = suggestion.kind,
                              .x = {curve.x.back()},
                              .y = {curve.y.back()},
                              .colors = {distinctColor(1)}};
            }
        }
    }
    return {label + " for each k", {"k"}, {label}, {curve, suggestion}};
}

} // namespace swarmseg

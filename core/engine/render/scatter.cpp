#include "core/engine/render/scatter.h"

#include "core/engine/render/principal_plane.h"

#include <Eigen/Core>
#include <random>
#include <vector>

namespace swarmseg {
namespace {

constexpr int scatterWidth = 1200;
constexpr int scatterHeight = 900;

std::array<double, 2> edgesAround(double first, double last)
{
    const double margin = (last - first) * scatterMargin / (1 - 2 * scatterMargin);
    return {first - margin, last + margin};
}

/// Each axis fills the picture, unless it has no spread to speak of.
Eigen::ArrayXi toPixels(const Eigen::ArrayXd& places, int length, double share)
{
    const double span = places.maxCoeff() - places.minCoeff();
    if (share < 1e-12 || span == 0) {
        return Eigen::ArrayXi::Constant(places.size(), length / 2);
    }
    return (length * (scatterMargin + (1 - 2 * scatterMargin) * (places - places.minCoeff()) / span))
        .cast<int>();
}

Photo paintDots(const Raster<std::uint16_t>& dots, const Table& table, const std::vector<int>& rowOfDot)
{
    Raster<Color> colors(dots.width(), dots.height());
    Raster<std::uint8_t> alpha(dots.width(), dots.height());
    std::ranges::transform(dots.pixels(), alpha.pixels().begin(), [](int dot) { return dot == 0 ? 0 : 255; });
    std::ranges::transform(dots.pixels(), colors.pixels().begin(), [&](int dot) {
        return dot == 0 || table.classes.empty() ? neutralGrey
                                                 : distinctColor(table.classes[rowOfDot[dot - 1]]);
    });
    return Photo(std::move(colors), std::move(alpha));
}

} // namespace

ClassMap Scatter::dotsOf(const ClassMap& rows) const
{
    std::vector<ClassId> classOfDot{0};
    for (const int row : rowOfDot) {
        classOfDot.push_back(rows.at(row, 0));
    }
    return ClassMap(dots, std::vector<Color>(rowOfDot.size())).regrouped(classOfDot, rows.colors());
}

Scatter scatterOf(const Table& table)
{
    const int count = std::min({table.rows(), 20'000, 2'000'000 / table.dimensions()});
    Scatter scatter{};
    Eigen::MatrixXd centred(count, table.dimensions());
    for (int dot = 0; dot < count; ++dot) {
        scatter.rowOfDot.push_back(static_cast<int>(std::int64_t{dot} * table.rows() / count));
    }
    std::ranges::shuffle(scatter.rowOfDot, std::minstd_rand(1)); // Or the last class would cover the others.
    for (int dot = 0; dot < count; ++dot) {
        centred.row(dot) = Eigen::Map<const Eigen::RowVectorXd>(
            &table.values[static_cast<std::size_t>(scatter.rowOfDot[dot]) * table.dimensions()],
            table.dimensions());
    }
    centred.rowwise() -= centred.colwise().mean().eval();
    const double norm = centred.stableNorm();
    centred.normalize();
    const Eigen::VectorXd across = takeComponent(centred).places;
    const Eigen::VectorXd up = takeComponent(centred).places;
    scatter.explained = {across.squaredNorm(), up.squaredNorm()};
    scatter.edges = {edgesAround(norm * across.minCoeff(), norm * across.maxCoeff()),
                     edgesAround(norm * up.maxCoeff(), norm * up.minCoeff())};
    const Eigen::ArrayXi xs = toPixels(across, scatterWidth, scatter.explained[0]);
    const Eigen::ArrayXi ys = toPixels(-up, scatterHeight, scatter.explained[1]);

    const int radius = std::clamp(static_cast<int>(170 / std::sqrt(count)), 2, 11);
    Raster<std::uint16_t> dots(scatterWidth, scatterHeight);
    std::ranges::fill(dots.pixels(), 0);
    for (int dot = 0; dot < count; ++dot) {
        for (int dy = -radius; dy <= radius; ++dy) {
            const int reach = static_cast<int>(std::sqrt(radius * (radius + 1) - dy * dy));
            std::fill_n(dots.row(ys[dot] + dy) + xs[dot] - reach, 2 * reach + 1, dot + 1);
        }
    }
    scatter.picture = std::make_shared<Photo>(paintDots(dots, table, scatter.rowOfDot));
    scatter.dots = std::make_shared<Raster<std::uint16_t>>(std::move(dots));
    return scatter;
}

} // namespace swarmseg

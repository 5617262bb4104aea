// A texture shows only in the mean over a wide neighbourhood, but near a border that mean blends two
// textures. So each cell takes the mean of a neighbourhood nearby which is even and fits what the cell itself
// shows, in the manner of Kuwahara's filter.
#include "core/engine/texture/texture_field.h"

#include "core/engine/base/errors.h"
#include "core/engine/texture/texture_energy.h"
#include "core/engine/texture/texture_statistics.h"

#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

using TexturePoint = Eigen::Matrix<float, 1, TextureAxes::count>;

/// For each neighbourhood, what it costs that its mean is changing. That of a usual one is 1.
std::vector<float> unevennessOf(const CellGrid& wide)
{
    const int columns = wide.values.cols;
    const int rows = wide.values.rows;
    const auto at = [&](int x, int y) {
        return TexturePoint::Map(
            wide.values.ptr<float>(std::clamp(y, 0, rows - 1), std::clamp(x, 0, columns - 1)));
    };
    std::vector<float> changes;
    std::vector<float> counted;
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const float change =
                (at(x + 1, y) - at(x - 1, y)).squaredNorm() + (at(x, y + 1) - at(x, y - 1)).squaredNorm();
            changes.push_back(wide.weights(y, x) > 0 ? change : std::numeric_limits<float>::infinity());
            counted.insert(counted.end(), wide.weights(y, x) > 0 ? 1 : 0, change);
        }
    }
    const auto median = counted.begin() + std::ssize(counted) / 2;
    std::ranges::nth_element(counted, median);
    // Most of a drawing does not change at all.
    const float usual = std::max(*median, 0.05F);
    for (float& change : changes) {
        change /= usual;
    }
    return changes;
}

/// For each cell, the one whose neighbourhood it takes. Choices spread in steps that halve.
cv::Mat1i neighbourhoodsFor(const CellGrid& near, const CellGrid& wide)
{
    constexpr float unevennessWeight = 6;
    constexpr int firstStep = 8;
    const std::vector<float> unevenness = unevennessOf(wide);
    const cv::Rect frame({}, wide.values.size());
    cv::Mat1i chosen(frame.size());
    std::ranges::iota(chosen, 0);
    for (int step = firstStep; step > 0; step /= 2) {
        const cv::Mat1i before = chosen.clone();
        tbb::parallel_for(0, frame.height, [&](int y) {
            for (int x = 0; x < frame.width; ++x) {
                const TexturePoint own = TexturePoint::Map(near.values.ptr<float>(y, x));
                float lowest = std::numeric_limits<float>::max();
                for (int other = 0; other < 9; ++other) {
                    const int cell = before(std::clamp(y + (other / 3 - 1) * step, 0, frame.height - 1),
                                            std::clamp(x + (other % 3 - 1) * step, 0, frame.width - 1));
                    const float cost = (own - TexturePoint::Map(&wide.rows()(cell, 0))).squaredNorm() +
                                       unevennessWeight * unevenness[cell];
                    chosen(y, x) = cost < lowest ? cell : chosen(y, x);
                    lowest = std::min(lowest, cost);
                }
            }
        });
    }
    return chosen;
}

/// Between the middles of which two cells a pixel lies, along one direction.
struct BetweenCells {
    BetweenCells(int pixel, int side, int count)
        : first(std::clamp((pixel - side / 2) / side, 0, count - 1)), second(std::min(first + 1, count - 1))
    {
    }

    /// From 0 at the middle of the first to 1 at that of the second.
    float shareAt(int pixel, int side) const
    {
        return (static_cast<float>(pixel - first * side) + 0.5F) / static_cast<float>(side) - 0.5F;
    }

    int first;
    int second;
};

} // namespace

TextureField::TextureField(const Photo& photo) : cellSide_(cellSideFor(photo))
{
    const CellGrid energies = textureEnergies(photo, cellSide_);
    axes_ = TextureStatistics(energies).axes(cellSide_);
    measure(energies);
}

TextureField::TextureField(const Photo& photo, Shared<TextureAxes> axes)
    : axes_(std::move(axes)), cellSide_(axes_->cellSide)
{
    if (const std::int64_t most = std::int64_t{maxCells} * cellSide_ * cellSide_;
        std::ssize(photo.colors().pixels()) > most) {
        throw Failure("This recipe of textures was made on a small photo, so it takes photos of up to " +
                      std::to_string(most / 1'000'000) +
                      " megapixels. Make one on a photo as large as this.");
    }
    measure(textureEnergies(photo, cellSide_));
}

TextureField::TextureField(std::vector<Point> points, Shared<TextureAxes> axes)
    : axes_(std::move(axes)),
      cellSide_(1),
      columns_(static_cast<int>(points.size())),
      rows_(1),
      cells_(std::move(points))
{
}

void TextureField::measure(const CellGrid& energies)
{
    columns_ = energies.values.cols;
    rows_ = energies.values.rows;
    const CellGrid own{cv::Mat(rows_, columns_, CV_32FC(TextureAxes::count)), energies.weights};
    own.rows().noalias() = energies.rows() * CellGrid::Rows::Map(axes_->weights.data(), TextureAxes::count,
                                                                 energies.values.channels())
                                                 .transpose();

    const CellGrid wide = own.blurred(TextureStatistics::extent);
    const cv::Mat1i chosen = neighbourhoodsFor(own.blurred(1), wide);
    // So that textures lie about as far apart as colours do, and position weighs the same against both.
    constexpr float levelsInUnit = 8;
    // Whole steps from one of them, so that the rounding errors of a blank picture do not pass for textures.
    constexpr float stepsInUnit = 32;
    Eigen::Index counted = 0;
    wide.weightOfRows().maxCoeff(&counted);
    const TexturePoint origin = wide.rows().row(counted);
    cells_.reserve(chosen.total());
    for (const int cell : chosen) {
        const TexturePoint steps = (stepsInUnit * (wide.rows().row(cell) - origin)).array().round();
        TexturePoint::Map(cells_.emplace_back().data()) = levelsInUnit * (origin + steps / stepsInUnit);
    }
}

// A pixel takes that one of the four cells around it which is nearest to their bilinear blend.
void TextureField::readRow(int y, int left, int step, std::span<const Point*> points) const
{
    const BetweenCells down(y, cellSide_, rows_);
    const float lower = std::clamp(down.shareAt(y, cellSide_), 0.0F, 1.0F);
    const auto cell = [&](int row, int column) { return &cells_[std::size_t{1} * row * columns_ + column]; };
    int x = left;
    for (auto point = points.begin(); point != points.end();) {
        const BetweenCells across(x, cellSide_, columns_);
        const std::array corners{cell(down.first, across.first), cell(down.second, across.first),
                                 cell(down.first, across.second), cell(down.second, across.second)};
        const auto distance = [&](int from, int to) {
            return (TexturePoint::Map(corners[from]->data()) - TexturePoint::Map(corners[to]->data()))
                .squaredNorm();
        };
        std::array<float, 4> atLeft{};
        std::array<float, 4> rise{};
        for (int corner = 0; corner < 4; ++corner) {
            atLeft[corner] = (1 - lower) * distance(corner, 0) + lower * distance(corner, 1);
            rise[corner] = (1 - lower) * distance(corner, 2) + lower * distance(corner, 3) - atLeft[corner];
        }
        const int end = across.first == across.second ? std::numeric_limits<int>::max()
                                                      : across.second * cellSide_ + cellSide_ / 2;
        for (; point != points.end() && x < end; ++point, x += step) {
            const float right = std::clamp(across.shareAt(x, cellSide_), 0.0F, 1.0F);
            std::array<float, 4> costs{};
            std::ranges::transform(atLeft, rise, costs.begin(),
                                   [right](float first, float more) { return first + right * more; });
            *point = corners[std::ranges::min_element(costs) - costs.begin()];
        }
    }
}

const TextureField::Point& TextureField::at(int x, int y) const
{
    const Point* point = nullptr;
    readRow(y, x, 1, {&point, 1});
    return *point;
}

} // namespace swarmseg

#include "core/engine/texture/texture_energy.h"

#include "core/engine/image/opencv_view.h"

#include <bit>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr int colorChannels = 3;
constexpr int filtersInOctave = 8;
/// A larger cell is measured on just this many of its rows.
constexpr int maxRowsInCell = 4;

/// Calls `measure(y)` for the rows that stand for one row of cells, and returns how many they are. They shift
/// from one row of cells to the next, or a regular pattern could fall between them.
template <typename Measure>
int forRowsOfCells(int cellRow, int side, int height, const Measure& measure)
{
    const int rows = std::min(side, height - cellRow * side);
    const int count = std::min(rows, maxRowsInCell);
    for (int index = 0; index < count; ++index) {
        const std::uint32_t scrambled = static_cast<std::uint32_t>(cellRow * count + index) * 2'654'435'761U;
        const auto shift = static_cast<int>((scrambled >> 16U) % static_cast<std::uint32_t>(rows));
        measure(cellRow * side + (index * rows + shift) / count);
    }
    return count;
}

/// From the sums over `rows` rows in each column of pixels, to the means of the cells in one channel.
void storeMeans(std::span<const std::uint16_t> sums, int rows, int side, int cellRow, int channel,
                CellGrid& grid)
{
    auto means = grid.rows().col(channel).segment(Eigen::Index{cellRow} * grid.values.cols, grid.values.cols);
    for (Eigen::Index cell = 0; cell < means.size(); ++cell) {
        const auto own = sums.subspan(cell * side, std::min<std::size_t>(side, sums.size() - cell * side));
        means[cell] = static_cast<float>(std::accumulate(own.begin(), own.end(), 0)) /
                      static_cast<float>(std::ssize(own) * rows);
    }
}

void measureColors(const Photo& photo, int side, CellGrid& grid)
{
    tbb::parallel_for(0, grid.values.rows, [&](int cellRow) {
        std::array<std::vector<std::uint16_t>, colorChannels> sums;
        sums.fill(std::vector<std::uint16_t>(photo.width()));
        const int rows = forRowsOfCells(cellRow, side, photo.height(), [&](int y) {
            const Color* colors = photo.colors().row(y);
            for (int x = 0; x < photo.width(); ++x) {
                const Color color = photo.counts(x, y) ? colors[x] : Color();
                for (int channel = 0; channel < colorChannels; ++channel) {
                    sums[channel][x] += color[channel];
                }
            }
        });
        for (int channel = 0; channel < colorChannels; ++channel) {
            storeMeans(sums[channel], rows, side, cellRow, channel, grid);
        }
    });
}

/// The absolute first and second differences between pixels that lie `reach` apart. `side` is that of a cell
/// in the pixels of `grey`.
void measureOctave(const cv::Mat1b& grey, int reach, int side, int firstChannel, CellGrid& grid)
{
    tbb::parallel_for(0, grid.values.rows, [&](int cellRow) {
        const int width = grey.cols;
        std::array<std::vector<std::uint16_t>, filtersInOctave> sums;
        sums.fill(std::vector<std::uint16_t>(width));
        cv::Mat1b around;
        const int rows = forRowsOfCells(cellRow, side, grey.rows, [&](int y) {
            cv::copyMakeBorder(grey.row(y), around, reach, reach, reach, reach, cv::BORDER_REFLECT_101);
            std::size_t filter = 0;
            for (const cv::Point step : {cv::Point(reach, 0), {0, reach}, {reach, reach}, {-reach, reach}}) {
                const std::uint8_t* middle = around[reach] + reach;
                const std::uint8_t* before = around[reach - step.y] + reach - step.x;
                const std::uint8_t* after = around[reach + step.y] + reach + step.x;
                std::uint16_t* slopes = sums[filter++].data();
                std::uint16_t* bends = sums[filter++].data();
                for (int x = 0; x < width; ++x) {
                    slopes[x] += std::abs(after[x] - before[x]);
                    bends[x] += std::abs(after[x] + before[x] - 2 * middle[x]);
                }
            }
        });
        for (int filter = 0; filter < filtersInOctave; ++filter) {
            storeMeans(sums[filter], rows, side, cellRow, firstChannel + filter, grid);
        }
    });
}

/// Calls `work(rows)` for strips of a picture, on all cores.
template <typename Work>
void forEachStrip(int height, const Work& work)
{
    constexpr int stripRows = 128;
    tbb::parallel_for(0, height, stripRows,
                      [&](int top) { work(cv::Range(top, std::min(top + stripRows, height))); });
}

cv::Mat1b greyOf(const Photo& photo)
{
    cv::Mat1b grey(photo.height(), photo.width());
    forEachStrip(grey.rows, [&](const cv::Range& rows) {
        cv::cvtColor(asMat(photo.colors()).rowRange(rows), grey.rowRange(rows), cv::COLOR_RGB2GRAY);
        if (!photo.coverage().empty()) {
            grey.rowRange(rows).setTo(0, asMat(photo.coverage()).rowRange(rows) < Photo::minimumCountedAlpha);
        }
    });
    return grey;
}

/// The rim of what counts looks like an edge, so cells near it weigh next to nothing.
cv::Mat1f weightsOf(const Photo& photo, int side, const cv::Size& cells)
{
    cv::Mat1f shares(cells, 1);
    if (photo.coverage().empty()) {
        return shares;
    }
    const cv::Rect frame(0, 0, photo.width(), photo.height());
    tbb::parallel_for(0, cells.height, [&](int row) {
        const cv::Rect strip = cv::Rect(0, row * side, frame.width, side) & frame;
        const cv::Mat counted = asMat(photo.coverage())(strip) >= Photo::minimumCountedAlpha;
        for (int column = 0; column < cells.width; ++column) {
            const cv::Mat cell = counted.colRange(column * side, std::min((column + 1) * side, frame.width));
            shares(row, column) =
                static_cast<float>(cv::countNonZero(cell)) / static_cast<float>(cell.total());
        }
    });
    cv::Mat1f weights = shares * 1e-4;
    cv::Mat inner;
    cv::erode(shares == 1, inner, cv::Mat(), {-1, -1}, 2);
    return weights.setTo(1, inner);
}

} // namespace

int cellSideFor(const Photo& photo)
{
    constexpr std::int64_t maxCells = 36'000;
    // A small part of a large photo gets finer cells.
    const std::int64_t pixels = std::max(photo.countedPixels(), std::ssize(photo.colors().pixels()) / 4);
    int side = 2;
    while (pixels > maxCells * side * side) {
        side *= 2;
    }
    return side;
}

int energyCount(int cellSide)
{
    return colorChannels + filtersInOctave * std::bit_width(static_cast<unsigned>(cellSide));
}

CellGrid textureEnergies(const Photo& photo, int cellSide)
{
    const cv::Size cells((photo.width() + cellSide - 1) / cellSide,
                         (photo.height() + cellSide - 1) / cellSide);
    CellGrid grid{cv::Mat(cells, CV_32FC(energyCount(cellSide))), weightsOf(photo, cellSide, cells)};
    measureColors(photo, cellSide, grid);
    cv::Mat1b grey = greyOf(photo);
    measureOctave(grey, 1, cellSide, colorChannels, grid);
    int channel = colorChannels + filtersInOctave;
    for (int side = cellSide; side > 1; side /= 2, channel += filtersInOctave) {
        cv::Mat1b smooth(grey.size());
        forEachStrip(grey.rows, [&](const cv::Range& rows) {
            cv::GaussianBlur(grey.rowRange(rows), smooth.rowRange(rows), {3, 3}, 0);
        });
        measureOctave(smooth, 2, side, channel, grid);
        cv::resize(smooth, grey, {(smooth.cols + 1) / 2, (smooth.rows + 1) / 2}, 0, 0, cv::INTER_NEAREST);
    }
    // Added before the logarithm, so that the noise of a flat or dark area stays small.
    constexpr float energyFloor = 0.5F;
    constexpr float colorFloor = 14;
    grid = grid.blurred(1);
    auto values = grid.rows().array();
    values.leftCols(colorChannels) += colorFloor - energyFloor;
    values = (values + energyFloor).log();
    return grid;
}

} // namespace swarmseg

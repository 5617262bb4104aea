#include "core/engine/teaching/photo_description.h"

#include "core/engine/base/errors.h"

#include <map>
#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr int contextCell = PhotoDescription::cellSide;

/// For each cell, the sum of the absolute differences between neighbours in a plane that has `Side` x `Side`
/// values a cell. The last row and column count their difference to the one before.
template <int Side>
void addContrast(const cv::Mat& plane, cv::Mat across, cv::Mat down)
{
    using Values = Eigen::Map<const Eigen::ArrayXf>;
    const int width = plane.cols;
    Eigen::ArrayXf acrossSums(width);
    Eigen::ArrayXf downSums(width);
    for (int row = 0; row < across.rows; ++row) {
        acrossSums.setZero();
        downSums.setZero();
        for (int y = row * Side; y < (row + 1) * Side; ++y) {
            const Values own(plane.ptr<float>(y), width);
            acrossSums.head(width - 1) += (own.tail(width - 1) - own.head(width - 1)).abs();
            downSums += (Values(plane.ptr<float>(y + 1 < plane.rows ? y + 1 : y - 1), width) - own).abs();
        }
        acrossSums[width - 1] = acrossSums[width - 2];
        for (int column = 0; column < across.cols; ++column) {
            const Eigen::Index first = Eigen::Index{column} * Side;
            across.at<float>(row, column) += acrossSums.segment<Side>(first).sum() / (Side * Side);
            down.at<float>(row, column) += downSums.segment<Side>(first).sum() / (Side * Side);
        }
    }
}

struct CellMeans {
    std::vector<cv::Mat> channels;
    std::vector<cv::Mat> contrasts;
};

/// Fills in those cells. `levels` is room for each channel at full size, a half and a quarter.
void measureCells(const ChannelReader& reader, const cv::Rect& cells, CellMeans& means,
                  std::array<std::vector<cv::Mat>, 3>& levels)
{
    reader.read(
        {cells.x * contextCell, cells.y * contextCell, cells.width * contextCell, cells.height * contextCell},
        levels[0]);
    const auto halve = [](const cv::Mat& plane, cv::Mat& half) {
        cv::resize(plane, half, plane.size() / 2, 0, 0, cv::INTER_AREA);
    };
    levels[1].resize(means.channels.size());
    levels[2].resize(means.channels.size());
    for (std::size_t channel = 0; channel < means.channels.size(); ++channel) {
        cv::Mat own = means.channels[channel](cells);
        halve(levels[0][channel], levels[1][channel]);
        halve(levels[1][channel], levels[2][channel]);
        halve(levels[2][channel], own);
        if (channel == 0 || !reader.channels().isColor) { // Texture lies in the brightness.
            addContrast<contextCell>(levels[0][channel], means.contrasts[0](cells),
                                     means.contrasts[1](cells));
            addContrast<contextCell / 2>(levels[1][channel], means.contrasts[2](cells),
                                         means.contrasts[3](cells));
            addContrast<contextCell / 4>(levels[2][channel], means.contrasts[4](cells),
                                         means.contrasts[5](cells));
        }
    }
}

CellMeans cellMeansOf(const ChannelReader& reader, const std::stop_token& cancel)
{
    constexpr int tileColumns = 32;
    constexpr int tileRows = 8;
    const cv::Rect all(0, 0, (reader.photo().width() + contextCell - 1) / contextCell,
                       (reader.photo().height() + contextCell - 1) / contextCell);
    CellMeans means;
    const auto newPlane = [&] { return cv::Mat(cv::Mat::zeros(all.size(), CV_32F)); };
    std::generate_n(std::back_inserter(means.channels), reader.channels().count, newPlane);
    std::generate_n(std::back_inserter(means.contrasts), 2 * DescriptionLayout::textureScales, newPlane);
    tbb::parallel_for(0, all.height, tileRows, [&](int top) {
        throwIfCancelled(cancel);
        std::array<std::vector<cv::Mat>, 3> levels;
        for (int left = 0; left < all.width; left += tileColumns) {
            measureCells(reader, cv::Rect(left, top, tileColumns, tileRows) & all, means, levels);
        }
    });
    return means;
}

/// `sigma` is in cells.
cv::Mat blurredCells(const cv::Mat& plane, double sigma)
{
    const int taps = 2 * static_cast<int>(std::ceil(2.5 * sigma)) + 1;
    cv::Mat blurred;
    cv::GaussianBlur(plane, blurred, {taps, taps}, sigma, sigma, cv::BORDER_REFLECT);
    return blurred;
}

cv::Mat contextPlane(const CellMeans& means, Cue cue, int index)
{
    constexpr double grainSigma = 0.6;
    constexpr double nearSigma = 1;
    constexpr double farSigma = 4;
    constexpr int extremeSide = 9;
    constexpr double flatContrast = 0.004; // About one level of white.

    cv::Mat plane;
    if (cue == Cue::Texture) {
        cv::log(blurredCells(means.contrasts[index / 2], index % 2 == 0 ? nearSigma : farSigma) +
                    flatContrast,
                plane);
        return plane;
    }
    if (cue == Cue::Near || cue == Cue::Far) {
        return blurredCells(means.channels[index], cue == Cue::Near ? nearSigma : farSigma);
    }
    cv::morphologyEx(blurredCells(means.channels[index], grainSigma), plane,
                     cue == Cue::Lowest ? cv::MORPH_ERODE : cv::MORPH_DILATE,
                     cv::Mat::ones(extremeSide, extremeSide, CV_8U));
    return blurredCells(plane, 2 * nearSigma);
}

} // namespace

void PhotoDescription::Details::read(const ChannelReader& reader, const Box& box)
{
    constexpr int margin = 3;
    constexpr double sigma = 2.2;

    reader.read({box.left - margin, box.top - margin, box.width + 2 * margin, box.height + 2 * margin},
                withMargin_);
    const std::size_t count = withMargin_.size();
    planes_.resize(2 * count);
    for (std::size_t channel = 0; channel < count; ++channel) {
        // OpenCV's filters read what lies around a part of a matrix.
        planes_[channel] = withMargin_[channel](cv::Rect(margin, margin, box.width, box.height));
        cv::GaussianBlur(planes_[channel], planes_[count + channel], {2 * margin + 1, 2 * margin + 1}, sigma);
    }
}

PhotoDescription::PhotoDescription(const Photo& photo, const std::stop_token& cancel) : reader_(photo)
{
    const CellMeans means = cellMeansOf(reader_, cancel);
    const int first = layout().start(Cue::Near);
    cells_.resize(layout().size() - first);
    tbb::parallel_for(first, layout().size(), [&](int number) {
        throwIfCancelled(cancel);
        const Cue cue =
            static_cast<Cue>(std::min(number / layout().channels.count, std::to_underlying(Cue::Texture)));
        cells_[number - first] = contextPlane(means, cue, number - layout().start(cue));
    });
}

void PhotoDescription::readContext(int column, int row, std::span<float> context) const
{
    const cv::Point cell(std::clamp(column, 0, cells_.front().cols - 1),
                         std::clamp(row, 0, cells_.front().rows - 1));
    std::ranges::transform(cells_, std::ranges::copy(reader_.means(), context.begin()).out,
                           [&](const cv::Mat& plane) { return plane.at<float>(cell); });
}

Descriptions PhotoDescription::describe(std::span<const PixelPlace> places) const
{
    constexpr int patchSide = 32;
    std::map<std::pair<int, int>, std::vector<Eigen::Index>> byPatch;
    for (Eigen::Index index = 0; const auto [x, y] : places) {
        byPatch[{y / patchSide, x / patchSide}].push_back(index++);
    }
    const int detailSize = layout().detailSize();
    Descriptions descriptions = Descriptions::Zero(layout().size(), std::ssize(places));
    Details details;
    Eigen::VectorXf context(layout().contextSize());
    for (const auto& [patch, indices] : byPatch) {
        cv::Rect box;
        for (const Eigen::Index index : indices) {
            box |= cv::Rect(places[index].x, places[index].y, 1, 1);
        }
        details.read(reader_, {box.x, box.y, box.width, box.height});
        for (const Eigen::Index index : indices) {
            const auto [x, y] = places[index];
            for (int detail = 0; detail < detailSize; ++detail) {
                descriptions(detail, index) = details.plane(detail).at<float>(y - box.y, x - box.x);
            }
            const std::div_t column = std::div(x + cellSide / 2, cellSide);
            const std::div_t row = std::div(y + cellSide / 2, cellSide);
            for (const auto& [left, up] : {std::pair(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
                readContext(column.quot - left, row.quot - up,
                            {context.data(), context.data() + context.size()});
                descriptions.col(index).tail(context.size()) +=
                    context * std::abs((static_cast<float>(left) - shareOfNextCell(column.rem)) *
                                       (static_cast<float>(up) - shareOfNextCell(row.rem)));
            }
        }
    }
    return descriptions;
}

} // namespace swarmseg
